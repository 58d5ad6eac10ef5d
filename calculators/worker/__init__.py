"""The code that only the browser's worker needs."""
