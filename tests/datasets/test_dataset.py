import json

import pytest

from fgeo_parser import InputError, Problem
from fgeo_parser.datasets.dataset import Dataset


def test_a_record_has_its_picture_and_every_text_that_is_not_empty(small_dataset, monkeypatch):
    monkeypatch.setenv("FORMALGEO7K", str(small_dataset))
    record = Dataset().records("val")[1]
    assert (record.id, record.diagram) == (3, small_dataset / "diagrams" / "3.png")
    assert record.texts == {
        ("templated", "en"): "AB=3. Find AC.",
        ("templated", "zh"): "AB=3，求AC。",
        ("printed", "en"): "If AB=3, find AC.",
    }


def test_without_a_splits_file_the_split_is_seeded_and_says_so(tmp_path, caplog):
    for n in range(100):
        Problem().save(tmp_path / "problems" / f"{n}.json")
    splits = [Dataset(tmp_path).ids(name) for name in ("train", "val", "test")]
    assert [len(ids) for ids in splits] == [70, 15, 15]
    assert sorted(n for ids in splits for n in ids) == list(range(100))
    assert Dataset(tmp_path).ids("test") == splits[2] != list(range(85, 100))
    assert "split at random" in caplog.text and "random" in Dataset(tmp_path).describe("test")["split_origin"]


def test_a_missing_dataset_names_the_layout(tmp_path):
    with pytest.raises(InputError, match=r"problems/<id>\.json.*FORMALGEO7K"):
        Dataset(tmp_path / "absent")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("problems/3.json", "{", r"3\.json is not valid JSON"),
        ("splits.json", '{"val": [9]}', r"9\.json"),
        ("splits.json", '{"val": "2"}', "list of problem ids"),
        ("splits.json", '{"dev": [2]}', "no split 'val'. It has: dev"),
        ("printed.jsonl", "\n{}", "Line 2 of .*printed"),
    ],
)
def test_a_damaged_file_is_named(small_dataset, file, content, message):
    (small_dataset / file).write_text(content)
    with pytest.raises(InputError, match=message):
        Dataset(small_dataset).records("val")


def test_a_redrawn_dataset_says_how_much_was_redrawn(small_dataset):
    assert "redrawn_share" not in Dataset(small_dataset).describe("val")
    (small_dataset / "manifest.json").write_text(json.dumps({"redrawn_share": {"val": 62.5}}))
    assert Dataset(small_dataset).describe("val")["redrawn_share"] == 62.5


def test_the_real_splits_are_disjoint_and_have_their_files(dataset):
    splits = [dataset.ids(name) for name in ("train", "val", "test")]
    assert len({n for ids in splits for n in ids}) == sum(map(len, splits))
    assert all(record.diagram.is_file() and ("templated", "en") in record.texts for record in dataset.records("val"))
