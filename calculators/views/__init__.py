"""Values in, words and HTML out."""
