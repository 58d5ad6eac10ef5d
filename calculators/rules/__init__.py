"""The rule data, and the means to look things up in it."""
