"""Posts through the stages: in a batch, as they come, or on a cluster."""
