"""ONNX Runtime gives what torch gives."""

import shutil

import numpy as np
import pytest
import torch

from fgeo_parser.errors import InputError
from fgeo_parser.parsing.loading import SHIPPED, load_diagram_parser, load_text_model
from fgeo_parser.paths import EXAMPLES_DIR
from fgeo_parser.runtime.detector import OnnxDetector
from fgeo_parser.runtime.t5 import OnnxT5
from fgeo_parser.training.networks.weights import load_model, save_weights
from fgeo_parser.vision.detections import PATCH
from fgeo_parser.vision.picture import load_picture

# The longest reaches past the last bucket of T5's position bias.
SOURCES = ["in △ @0 T , @1 = #0 and ∠ @2 P = #1 ° . find @3 .", "find #0 V .", "@0 = #0 , " * 40 + "求 ⌒ @2 ."]


def assert_same_outputs(ours, theirs):
    for one, other in zip(ours, theirs, strict=True):
        assert [(each.text, each.cut) for each in one] == [(each.text, each.cut) for each in other]
        assert [each.score for each in one] == pytest.approx([each.score for each in other], abs=1e-3)


def assert_same_detections(folder):
    exported, network = OnnxDetector(folder), load_model(folder)
    pixels = np.array(load_picture(EXAMPLES_DIR / "altitude.png").convert("RGB").resize((272, 160)))
    surveys = exported.survey(pixels), network.survey(pixels)
    patches = pixels[: 5 * PATCH, 96 : 96 + PATCH].reshape(5, PATCH, PATCH, 3)
    around = np.concatenate([level[:, 3, :5] for level in surveys[0][1:]]).T
    inspections = [(exported.inspect(patches, each), network.inspect(patches, each)) for each in (around, None)]
    for ours, theirs in (surveys, *inspections):
        for one, other in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(one, other, atol=1e-3)


def test_the_shipped_text_graphs_agree_with_torch():
    models = OnnxT5(SHIPPED / "text"), load_model(SHIPPED / "text")
    assert_same_outputs(*(model.generate(SOURCES, beams=3, best=2) for model in models))


def test_the_shipped_detector_graphs_agree_with_torch():
    assert_same_detections(SHIPPED / "diagram")


def test_saving_a_detector_exports_it_and_leaves_its_mode(tmp_path):
    model = load_model(SHIPPED / "diagram").train()
    save_weights(model, tmp_path)
    assert all(module.training for module in model.modules())
    assert isinstance(load_diagram_parser(tmp_path).model, OnnxDetector)
    assert_same_detections(tmp_path)


@pytest.mark.parametrize("family", ["t5"])
def test_saving_a_text_model_exports_it_and_stores_its_weights_once(trained, tmp_path):
    with torch.inference_mode():  # as at the end of a validation
        save_weights(trained.model, tmp_path, half=False)
    exported = load_text_model(tmp_path)
    assert isinstance(exported, OnnxT5)
    assert [best.text for (best,) in exported.generate(trained.sources)] == trained.targets
    assert_same_outputs(*(model.generate(trained.sources, 2, 2) for model in (exported, trained.model)))
    weights = trained.model.t5.lm_head.weight.detach().numpy().tobytes()
    assert [path.name for path in tmp_path.iterdir() if weights in path.read_bytes()] == ["model.safetensors"]


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("step.onnx", lambda data: data[:-99], "step.onnx is damaged"),
        ("model.safetensors", lambda data: data[:-9], "model.safetensors is damaged"),
        ("model.safetensors", lambda data: (SHIPPED / "diagram" / "model.safetensors").read_bytes(), "does not fit"),
        ("config.json", lambda data: data.replace(b"max_target", b"most_target"), "faulty configuration"),
    ],
)
def test_a_spoilt_export_is_refused_in_one_message(tmp_path, capfd, file, change, message):
    folder = shutil.copytree(SHIPPED / "text", tmp_path / "text")
    (folder / file).write_bytes(change((folder / file).read_bytes()))
    with pytest.raises(InputError, match=message):
        load_text_model(folder)
    assert capfd.readouterr() == ("", "")
