"""Watching streams as they go: alerts, their delivery, and picking up after a crash."""
