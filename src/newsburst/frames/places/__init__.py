"""From place names in text to one place on the map."""
