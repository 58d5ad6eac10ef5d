"""Mechanics that the calculators share: combatants, attack rolls, saves and contests."""
