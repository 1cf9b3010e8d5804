"""Ways to store rows: each module turns a file into tables."""
