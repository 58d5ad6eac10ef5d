"""Kept for an earlier guide, which names this module. Add wording to `calculators/words/outcomes.py`."""

import sys

from calculators.words import outcomes

sys.modules[__name__] = outcomes
