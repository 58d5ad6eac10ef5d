"""Kept for an earlier guide, which names this module. Add wording to `calculators/words/effects.py`."""

import sys

from calculators.words import effects

sys.modules[__name__] = effects
