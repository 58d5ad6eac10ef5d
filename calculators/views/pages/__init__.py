"""The calculators, one to a file. A plain manoeuvre needs no file of its own."""
