"""One SQLite file that holds what detectors found and what people said about it."""
