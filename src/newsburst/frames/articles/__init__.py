"""The frames of one text, however long."""
