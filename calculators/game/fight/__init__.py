"""A whole fight. Each function takes the fight as it stands, and returns it as it is afterwards."""
