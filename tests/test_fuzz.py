"""A short, seeded run of tools/fuzz.py."""

import pytest
from fuzz import TARGETS, fuzz


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_is_read_or_refused(target, monkeypatch):
    monkeypatch.delenv("GEOGEBRA_SAMPLES", raising=False)
    outcome = fuzz(target, cases=25 if target in ("solver", "text") else 150)
    assert outcome.crashes == {}
    assert outcome.counts["read"] and outcome.counts["refused"]
