"""What words mean, in one space for 109 languages. CARD.md says how the table was made."""
