"""Forecasts of who wins a fight, for callers in Python and for the site's pages."""
