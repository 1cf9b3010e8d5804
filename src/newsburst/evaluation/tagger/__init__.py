"""Training and scoring the tagger that finds disaster frames."""
