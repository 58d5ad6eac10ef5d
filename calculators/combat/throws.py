"""Kept for an earlier guide, which names this module. Add wording to `calculators/words/throws.py`."""

import sys

from calculators.words import throws

sys.modules[__name__] = throws
