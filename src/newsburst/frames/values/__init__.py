"""From words to values: counts and days."""
