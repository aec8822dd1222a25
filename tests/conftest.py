"""Real data is found through environment variables. Tests that need it skip without it."""

import json
import os
from pathlib import Path

import pytest

from fgeo_parser.data.dataset import Dataset


def _folder(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def dataset():
    return Dataset(_folder("FORMALGEO7K"))


@pytest.fixture(scope="session")
def geogebra_samples():
    return _folder("GEOGEBRA_SAMPLES")


@pytest.fixture(scope="session")
def engine(dataset):
    from formalgeo.solver import Interactor

    gdl = [dataset.folder / "gdl" / f"{kind}_GDL.json" for kind in ("predicate", "theorem")]
    return Interactor(*(json.loads(path.read_text(encoding="utf-8")) for path in gdl))
