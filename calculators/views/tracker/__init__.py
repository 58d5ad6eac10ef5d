"""The fight's screen, which reads a tap, asks the game what follows, and shows the result as words and HTML."""
