"""The keys of a saved character or monster, and how they are read."""
