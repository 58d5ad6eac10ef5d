"""Saved characters and monsters: their keys, and what those come to."""
