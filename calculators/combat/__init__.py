"""What the calculators share: their fields, reading a form into the game's values, and the wording of throws."""
