"""The views, which turn the game's values into words and HTML."""
