"""Training the tagger that finds disaster frames."""
