"""Disaster frames: triggers, arguments and subtypes; numbers, places and times."""
