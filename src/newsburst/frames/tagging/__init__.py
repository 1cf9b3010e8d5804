"""The stages of the default tagger, over flat arrays of words."""
