"""The shipped word-piece vectors."""
