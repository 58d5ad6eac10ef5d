"""A saved card in play: a whole round on one screen, against foes that only the DM knows."""
