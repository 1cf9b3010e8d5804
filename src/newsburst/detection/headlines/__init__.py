"""Choosing the sentence that says what happened, and still holds. models/CARD.md says how that was learnt."""
