"""What stands around the clock in a written time."""
