"""Finding a post's fields among a table's columns, by their names and by what they hold."""
