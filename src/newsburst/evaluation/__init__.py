"""Metrics and the generated stream."""
