"""Writing a network's ONNX graphs, which `runtime/` runs without torch."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from fgeo_parser.files import atomic_path
from fgeo_parser.runtime.folders import TENSOR_FILE
from fgeo_parser.runtime.graphs import tensor_key
from fgeo_parser.training.networks.network import Network, Trace

_OPSET = 17


class _Traced(nn.Module):
    def __init__(self, model: Network, trace: Trace) -> None:
        super().__init__()
        self.model, self.trace = model, trace
        self.eval()

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.trace.function(*inputs)


def export_graphs(model: Network, folder: Path) -> None:
    """One file for each of the model's traces. It names the tensors that it uses, and does not hold them."""
    modes = {module: module.training for module in model.modules()}
    try:
        model.eval()
        with torch.inference_mode(False), torch.no_grad():  # the tracer refuses inference tensors
            for name, trace in model.traces().items():
                graph = _export(model, trace)
                with atomic_path(folder / f"{name}.onnx") as temporary:
                    temporary.write_bytes(graph.SerializeToString())
    finally:
        for module, training in modes.items():
            module.training = training


def _export(model: Network, trace: Trace) -> onnx.ModelProto:
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter needs another package and many seconds, at each validation.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            _Traced(model, trace),
            tuple(example.to(model.device) for example, _ in trace.inputs.values()),
            file,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=_OPSET,
            input_names=list(trace.inputs),
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in axes} for name, (_, axes) in trace.inputs.items()},
            export_params=False,  # the tensors become further inputs, under their own names
            do_constant_folding=False,
        )
    exported = onnx.load_from_string(file.getvalue())
    _refer_to_stored_tensors(exported.graph, len(trace.inputs))
    return exported


def _refer_to_stored_tensors(graph: onnx.GraphProto, arguments: int) -> None:
    """Turn the inputs after the first `arguments` into constants that are given at loading."""
    keys = {}
    for weight in graph.input[arguments:]:
        keys[weight.name] = tensor_key(weight.name.removeprefix("model."))
        kind = weight.type.tensor_type
        tensor = graph.initializer.add(name=keys[weight.name], data_type=kind.elem_type)
        tensor.dims.extend(axis.dim_value for axis in kind.shape.dim)
        tensor.data_location = onnx.TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value=TENSOR_FILE)
    del graph.input[arguments:]
    for node in graph.node:
        node.input[:] = [keys.get(name, name) for name in node.input]
