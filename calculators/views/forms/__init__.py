"""The groups of fields that the calculators' forms are made of."""
