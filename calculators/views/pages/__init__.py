"""One calculator to a file. A plain manoeuvre needs none."""
