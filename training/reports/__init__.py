"""The two networks that group reports without a burst."""
