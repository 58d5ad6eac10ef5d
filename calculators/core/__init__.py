"""Dice, tables, fields and answers. Nothing here knows the game."""
