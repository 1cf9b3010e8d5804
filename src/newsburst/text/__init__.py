"""Normalising, tokenising and language."""
