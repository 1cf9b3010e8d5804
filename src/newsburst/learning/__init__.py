"""Training filters and taggers."""
