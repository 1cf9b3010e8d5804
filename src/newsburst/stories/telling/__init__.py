"""A story as people read it: from its posts, events and frame, the same for every interface."""
