import pytest
from PIL import Image, ImageDraw

from fgeo_parser.cdl import Problem
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.gdf86k import with_forms
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, read_jsonl, write_json
from fgeo_parser.intergps import Diagram
from fgeo_parser.metrics.intergps import compare

FORMS = ["Perpendicular(Line(A, C), Line(B, C))", "Equals(LengthOf(Line(A, B)), 5)"]


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    """Problem 2 is a JPEG of problem 1 at another size, 3 is another triangle, 4 is GeoQA's and 5 is held out."""
    monkeypatch.delenv("GEOMETRY3K", raising=False)
    folder = tmp_path / "dataset"
    (folder / "diagrams").mkdir(parents=True)
    for number, apex in enumerate([40, 40, 250, 150, 100], 1):
        Problem(extra={"source": f"{'GeoQA' if number == 4 else 'Geometry3k'}-{number + 10}"}).save(
            folder / "problems" / f"{number}.json"
        )
        picture = Image.new("RGB", (320, 240), "white")
        ImageDraw.Draw(picture).polygon([(20, 220), (300, 220), (apex, 20)], outline="black", width=4)
        copy = picture.resize((640, 480)) if number == 2 else picture
        copy.save(folder / "diagrams" / f"{number}.png", "JPEG" if number == 2 else "PNG")
    write_json(folder / "splits.json", {"train": [1, 2, 3, 4], "val": [5], "other": [4]})
    labels = {number: {"diagram_logic_forms": [*FORMS, ""]} for number in range(11, 16)}
    write_json(tmp_path / "geometry3k" / "diagram_gold_refined.json", labels)
    return folder


def test_four_subsets_are_written_from_the_distinct_training_pictures(pictures, tmp_path, capsys):
    out = tmp_path / "gdf"
    command = ["gdf86k", "--data", str(pictures), "--out", str(out)]
    assert main(command) == 0
    assert read_json(out / "manifest.json")["ids"] == [1, 3]
    variants = {}
    for kind in ("plain", "rs", "pct", "rs_pct"):
        rows = [row for _, row in read_jsonl(out / f"{kind}.jsonl")]
        assert [row["image"] for row in rows] == ["diagrams/1.png"] * 64 + ["diagrams/3.png"] * 64
        variants[kind] = {row["conversations"][1]["value"] for row in rows}
        assert all(compare(Diagram(target.split(";")), Diagram(FORMS)).f1 == 1 for target in variants[kind])
    assert variants["plain"] == {"; ".join(FORMS)}
    assert len(variants["rs"]) == 2 < len(variants["pct"]) <= 32 < len(variants["rs_pct"])
    assert main(command) == 1
    assert "is not empty" in capsys.readouterr().err


def test_a_split_without_labels_or_figures_is_refused(pictures):
    with pytest.raises(InputError, match="no problem from Geometry3K"):
        with_forms(Dataset(pictures), "other")
