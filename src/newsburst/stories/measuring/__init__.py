"""How alike posts and stories are, in numbers."""
