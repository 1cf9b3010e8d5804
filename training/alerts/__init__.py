"""The decision that a story has broken."""
