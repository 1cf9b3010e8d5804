"""Trains the reader that ships in newsburst.frames.reading."""
