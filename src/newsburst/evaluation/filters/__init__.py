"""The public way from a model that the user fitted to a filter. Training is in `learning.filters`."""
