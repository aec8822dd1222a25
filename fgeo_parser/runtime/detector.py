"""The detector on ONNX Runtime."""

from pathlib import Path
from typing import Any

import numpy as np

from fgeo_parser.runtime.folders import read_config
from fgeo_parser.runtime.graphs import load_graphs


class OnnxDetector:
    """A `DetectorBackend`."""

    family = "detector"

    def __init__(self, folder: Path) -> None:
        self._settings: dict[str, Any] = read_config(folder)["settings"]
        self._survey, self._inspect = load_graphs(folder, "survey", "inspect")

    def settings(self) -> dict[str, Any]:
        return self._settings

    def survey(self, pixels: np.ndarray) -> list[np.ndarray]:
        return self._survey(pixels)

    def inspect(self, patches: np.ndarray, around: np.ndarray | None = None) -> list[np.ndarray]:
        if around is None:
            around = np.zeros((len(patches), self._inspect.shapes["around"][1]), np.float32)
        return self._inspect(patches, around)
