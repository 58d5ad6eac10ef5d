"""The game itself: values in, values out. Nothing here reads a form or renders a page."""
