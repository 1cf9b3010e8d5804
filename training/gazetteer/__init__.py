"""Builds the gazetteer that ships in newsburst.frames.places."""
