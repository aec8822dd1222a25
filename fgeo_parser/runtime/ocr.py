"""The two PP-OCR networks that RapidOCR's wheel holds.

They are run directly, since RapidOCR's own classes keep only the best character at each place.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np

_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_STRIP_HEIGHT = 48
_LONGEST_STRIP = 4000
_LEAST_CHANCE = 0.002  # of a candidate that is kept
_MOST_CANDIDATES = 6


@dataclass(frozen=True)
class Guess:
    """One character of a strip."""

    x: float  # in the strip's pixels
    candidates: dict[str, float]  # each with its probability, the likeliest first


@cache
def _session(name: str) -> Any:
    import onnxruntime

    from fgeo_parser.runtime.graphs import thread_count

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # no two inputs have one shape
    return onnxruntime.InferenceSession(str(files("rapidocr") / "models" / name), options, ["CPUExecutionProvider"])


@cache
def _alphabet() -> list[str]:
    """The first is CTC's blank."""
    return ["", *_session(_READER).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def _run(name: str, grey: np.ndarray) -> np.ndarray:
    levels = grey.astype(np.float32) / 127.5 - 1
    return _session(name).run(None, {"x": np.stack([levels] * 3)[None]})[0][0]


def _resized(grey: np.ndarray, width: int, height: int) -> np.ndarray:
    return cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA if height < len(grey) else cv2.INTER_CUBIC)


def text_map(grey: np.ndarray, scale: float) -> np.ndarray:
    """For each pixel, from 0 to 255, how surely it lies in the core of a line of text. It is looked at at `scale`."""
    height, width = (max(round(side * scale), 1) for side in grey.shape)
    padded = np.pad(
        _resized(grey, width, height), ((16, 16 + -height % 32), (16, 16 + -width % 32)), constant_values=255
    )
    chances = _run(_FINDER, padded)[0, 16 : 16 + height, 16 : 16 + width]
    return cv2.resize((chances * 255).astype(np.uint8), grey.shape[::-1], interpolation=cv2.INTER_LINEAR)


def read_strip(grey: np.ndarray) -> list[Guess]:
    """One level line of dark writing, with a little paper round it."""
    width = int(np.clip(grey.shape[1] * _STRIP_HEIGHT / len(grey), 8, _LONGEST_STRIP))
    padded = np.pad(_resized(grey, width, _STRIP_HEIGHT), ((0, 0), (8, 8 + -width % 8)), constant_values=255)
    chances = _run(_READER, padded)  # (step, character)
    best = chances.argmax(1)
    guesses = []
    for steps in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1):
        if index := best[steps[0]]:
            row = chances[steps[chances[steps, index].argmax()]]
            likely = sorted(np.flatnonzero(row > _LEAST_CHANCE), key=lambda each: -row[each])[:_MOST_CANDIDATES]
            x = (steps.mean() + 0.5) * padded.shape[1] / len(best) - 8
            candidates = {_alphabet()[each]: float(row[each]) for each in likely or [index]}
            guesses.append(Guess(x * grey.shape[1] / width, candidates))
    return guesses


def read_label(grey: np.ndarray) -> tuple[str, float]:
    """A level label that is cropped to its ink: its text, and the probability of its least sure character."""
    guesses = read_strip(np.pad(grey, max(len(grey) // 4, 1), constant_values=255))
    best = [next(iter(guess.candidates.items())) for guess in guesses]
    return "".join(char for char, _ in best).strip(), min((chance for char, chance in best if char != " "), default=0.0)
