"""The tracker: which posts and bursts make one story."""
