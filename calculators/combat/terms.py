"""Kept for an earlier guide, which names this module. Add wording to `calculators/words/terms.py`."""

import sys

from calculators.words import terms

sys.modules[__name__] = terms
