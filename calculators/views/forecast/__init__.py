"""A forecast as Python's callers and the pages ask for it."""
