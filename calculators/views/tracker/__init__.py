"""The fight's screen: it reads a tap, asks the game what follows, and words and draws the result."""
