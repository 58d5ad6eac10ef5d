"""A DM's `house-rules.toml`: reading it, checking it, and laying it over the standard rules."""
