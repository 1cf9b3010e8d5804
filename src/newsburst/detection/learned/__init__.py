"""Trained filters: their files, and their verdicts without the libraries that trained them."""
