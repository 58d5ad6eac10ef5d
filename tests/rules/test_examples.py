"""Worked examples, each with the figures that the rules give."""

import json
from pathlib import Path

import pytest

from calculators import calculate

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text("utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: f"{example['calculator']}: {example['case']}")
def test_worked_example(example):
    values = calculate(example["calculator"], example["inputs"]).values
    assert {key: str(values[key]) for key in example["values"]} == example["values"]
