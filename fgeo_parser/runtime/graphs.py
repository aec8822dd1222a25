"""Running a weights folder's ONNX graphs.

A graph file holds no weights. It names tensors of model.safetensors, which torch reads too, so they are stored once.
"""

import os
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors import SafetensorError
from safetensors.numpy import load_file

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.folders import TENSOR_FILE

_FATAL_ONLY = 4  # ONNX Runtime would print each error as well as raise it
_MOST_THREADS = 4  # the networks are too small to gain from more


class Graph:
    """Called with arrays in the order of its inputs, it returns a list of arrays."""

    def __init__(self, file: Path, tensors: dict[str, np.ndarray]) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _FATAL_ONLY
        options.intra_op_num_threads = thread_count()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # it plans for shapes that come again, and ours do not
        try:
            graph = file.read_bytes()
            # Half precision is for storage only: a CPU computes faster in single.
            used = {
                name: tensor.astype(np.float32)
                for name, tensor in tensors.items()
                if tensor_key(name).encode() in graph
            }
            values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in used.values()]
            options.add_external_initializers([tensor_key(name) for name in used], values)
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # the library's errors share no narrower class
            raise InputError(f"{file} is damaged, or does not fit the weights: {error}") from None
        self.shapes = {each.name: each.shape for each in self._session.get_inputs()}

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, dict(zip(self.shapes, inputs, strict=True)))


def load_graphs(folder: Path, *names: str) -> list[Graph]:
    try:
        stored = load_file(folder / TENSOR_FILE)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{folder / TENSOR_FILE} is damaged: {error}") from None
    return [Graph(folder / f"{name}.onnx", stored) for name in names]


def tensor_key(name: str) -> str:
    """What a graph calls a stored tensor. With the brackets, a search of the file tells whether it is used."""
    return f"<{name}>"


def thread_count() -> int:
    """As OMP_NUM_THREADS says, which ONNX Runtime itself ignores. Otherwise by the cores that we may use."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked) > 0:
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_THREADS)
