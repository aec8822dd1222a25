import json

import pytest
from formalgeo.data import DatasetLoader

from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.splits import official_splits, our_splits


def official_download(folder, problems, version):
    (folder / "problems").mkdir(parents=True)
    for number in range(1, problems + 1):
        (folder / "problems" / f"{number}.json").touch()
    info = {"dataset_name": "formalgeo7k", "dataset_version": version, "problem_number": problems}
    (folder / "info.json").write_text(json.dumps(info | {"problem_split": [3, 1, 1, 619]}))
    return Dataset(folder)


@pytest.mark.parametrize(("problems", "version"), [(6981, "v1"), (7000, "v2")])
def test_either_official_download_gets_our_split(tmp_path, caplog, problems, version):
    dataset = official_download(tmp_path, problems, version)
    assert {name: dataset.ids(name) for name in dataset.splits} == our_splits()
    assert [len(dataset.ids(name)) for name in dataset.splits] == [4465, 500, 1050, 516]
    assert dataset.describe("test")["split_origin"] == "FGeo-Parser's split of FormalGeo7K"
    assert dataset.describe("official_test")["split_origin"] == "FormalGeo's official split"
    assert len(dataset.ids("official_test")) == problems // 5
    assert not caplog.text


def test_a_partial_copy_says_that_it_is_not_comparable(tmp_path, caplog):
    dataset = official_download(tmp_path, 10, "v1")
    assert dataset.ids("train") == [1, 4, 5, 6, 7, 8, 9, 10]
    assert "absent" in dataset.split_origin("train") and "not comparable" in caplog.text


def test_the_official_split_is_the_one_that_formalgeo_draws(tmp_path):
    (tmp_path / "files").mkdir()
    loader = object.__new__(DatasetLoader)
    loader.dataset_path, loader.info = tmp_path, {"problem_number": 701, "problem_split": [3, 1, 1, 619]}
    theirs = loader.get_problem_split()["split"]
    assert official_splits(701, 3, 1, 1, 619) == {f"official_{name}": ids for name, ids in theirs.items()}


def test_the_shipped_split_is_the_one_that_our_figures_were_measured_on(dataset):
    assert {name: dataset.ids(name) for name in dataset.splits} == our_splits()
