"""Metrics and training."""
