"""Pyodide and the calculators, packed for the browser."""
