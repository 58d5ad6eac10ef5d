"""The sentence for each of the game's keys, for calculators and fight alike."""
