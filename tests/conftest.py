"""Real data is found through environment variables. Tests that need it skip without it."""

import json
import os
import warnings
from pathlib import Path

import pytest
from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.metrics.marking import read_gold
from fgeo_parser.parsing.pipeline import Pipeline, shared_pipeline
from fgeo_parser.text.interpret import WrittenCDL
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.slots import tokenise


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
def geometry3k():
    return _folder("GEOMETRY3K")


@pytest.fixture(scope="session")
def outside():
    return read_gold(_folder("OUTSIDE_PROBLEMS") / "dev.jsonl")


@pytest.fixture(scope="session")
def engine(dataset):
    from formalgeo.solver import Interactor

    gdl = [dataset.folder / "gdl" / f"{kind}_GDL.json" for kind in ("predicate", "theorem")]
    return Interactor(*(json.loads(path.read_text(encoding="utf-8")) for path in gdl))


@pytest.fixture(scope="session")
def load_in_formalgeo(engine):
    """A function that loads a problem's dictionary, and returns the package's warnings about given statements."""

    def load(data):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            engine.load_problem(data)
        messages = [str(warning.message) for warning in caught]
        return [message for message in messages if "check not passed" in message and "'extended'" not in message]

    return load


@pytest.fixture(scope="session")
def gold_problems(dataset):
    """Every problem of the dataset, by id. Tests must not change them."""
    return {int(path.stem): Problem.load(path) for path in sorted(dataset.folder.glob("problems/*.json"))}


@pytest.fixture
def small_dataset(tmp_path):
    """A folder in FormalGeo's layout with four triangles of our own. Problem n has a side of length n."""
    folder = tmp_path / "dataset"
    (folder / "diagrams").mkdir(parents=True)
    for n in range(1, 5):
        extra = {
            "source": "Geometry3k-0" if n < 3 else "GeoQA-0",
            "problem_text_en": f"AB={n}. Find AC.",
            "problem_text_cn": f"AB={n}，求AC。",
        }
        conditions = [f"Equal(LengthOfLine(AB),{n})"]
        problem = Problem(["Shape(AB,BC,CA)"], [], conditions, "Value(LengthOfLine(AC))", extra=extra)
        problem.save(folder / "problems" / f"{n}.json")
        Image.new("RGB", (32, 32), "white").save(folder / "diagrams" / f"{n}.png")
    (folder / "splits.json").write_text(json.dumps({"train": [1], "val": [2, 3, 4]}))
    (folder / "printed.jsonl").write_text(json.dumps({"problem_id": 3, "text_en": "If AB=3, find AC.", "text_cn": ""}))
    return folder


class ScriptedParser:
    """Stands in for a network. It answers each input through `read`, and records the batches that it gets."""

    def __init__(self, read):
        self.read = read
        self.batches = []
        self.constructions = []  # those on which its texts were drafted

    def parse(self, inputs):
        self.batches.append(inputs)
        return [self.read(item) for item in inputs]

    def read_texts(self, texts):
        parser = self

        class Reading(WrittenCDL):
            def draft(self, diagram):
                parser.constructions.append(diagram.construction_cdl)
                return super().draft(diagram)

        return [
            Reading(text, tokenise(normalise(text)), written)
            for text, written in zip(texts, self.parse(texts), strict=True)
        ]


@pytest.fixture
def scripted_parsers(monkeypatch):
    """The pipeline's (diagram, text) parsers, which see a triangle, and copy a text's first digit as AB."""

    def read_picture(picture):
        return Problem(["Shape(AB,BC,CA)"], ["Equal(LengthOfLine(BC),9)"])

    def read_text(text):
        length = next(filter(str.isdigit, text))  # a text with no digit crashes the parser
        return Problem(text_cdl=[f"Equal(LengthOfLine(AB),{length})"], goal_cdl="Value(LengthOfLine(AC))")

    parsers = ScriptedParser(read_picture), ScriptedParser(read_text)
    monkeypatch.setattr(Pipeline, "diagram_parser", parsers[0])
    monkeypatch.setattr(Pipeline, "text_reader", parsers[1])
    shared_pipeline.cache_clear()
    return parsers
