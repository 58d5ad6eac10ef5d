"""A character's card."""
