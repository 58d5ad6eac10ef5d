"""The site's speed, against Pyodide as shipped: `python -m tools.benchmark`. The manual gives the method."""
