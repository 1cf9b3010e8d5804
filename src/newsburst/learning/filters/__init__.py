"""Training a filter on labelled candidates."""
