"""Learning which sentence heads a group of posts."""
