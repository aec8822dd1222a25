"""Writing a dataset in FormalGeo's layout, so that an interrupted run can go on."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.figure.drawing import Drawing
from fgeo_parser.files import atomic_path, read_json, write_json

FORMAT_VERSION = 1


class DatasetWriter:
    """`recipe` says how the dataset is made. The folder must be empty, or begun with the same recipe."""

    def __init__(self, folder: str | Path, recipe: Mapping[str, Any]) -> None:
        self.folder = Path(folder).expanduser()
        self._manifest = {"format_version": FORMAT_VERSION, "recipe": dict(recipe)}
        path = self.folder / "manifest.json"
        if path.is_file():
            earlier = read_json(path)
            if not isinstance(earlier, dict) or {key: earlier.get(key) for key in self._manifest} != self._manifest:
                raise InputError(f"{self.folder} holds a dataset that was made with other settings. Use a new folder.")
        elif self.folder.is_dir() and any(self.folder.glob("[!.]*")):
            raise InputError(f"{self.folder} is not empty. Use a new folder.")
        else:
            write_json(path, self._manifest)

    def has(self, problem_id: int) -> bool:
        return self._problem_path(problem_id).exists()

    def add(self, problem_id: int, problem: Problem, drawing: Drawing) -> None:
        """The problem's file comes last, since it is what marks the problem as done."""
        picture = f"{problem_id}.png"
        with atomic_path(self.folder / "diagrams" / picture) as temporary:
            drawing.image.save(temporary, compress_level=1)
        pixels = {name: [round(x, 1), round(y, 1)] for name, (x, y) in drawing.points.items()}
        problem.extra |= {"problem_id": problem_id, "problem_img": picture, "point_pixels": pixels}
        problem.save(self._problem_path(problem_id))

    def finish(self, splits: Mapping[str, list[int]], **summary: Any) -> None:
        write_json(self.folder / "splits.json", splits)
        sizes = {split: len(ids) for split, ids in splits.items()}
        write_json(self.folder / "manifest.json", self._manifest | {"problems": sizes} | summary)

    def _problem_path(self, problem_id: int) -> Path:
        return self.folder / "problems" / f"{problem_id}.json"
