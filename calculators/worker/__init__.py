"""What only the browser's worker needs."""
