"""Who wins? The fight's own engine plays it to the end, many times."""
