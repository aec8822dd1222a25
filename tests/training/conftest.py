import json

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf
from PIL import Image, ImageDraw

from fgeo_parser.cdl import Problem
from fgeo_parser.figure import Figure
from fgeo_parser.paths import CONF_DIR

CORNERS = ["ABC", "DEF", "PQR", "XYZ", "KLM", "BCD", "EFG"]
SMALL = {
    "t5_tiny": ["model.architecture={d_model:32,d_kv:8,d_ff:64,num_layers:1,num_decoder_layers:1}"],
    "blip_tiny": [
        "data.image_size=32",
        "model.architecture.vision={hidden_size:32,intermediate_size:64,num_hidden_layers:1}",
        "model.architecture.text={hidden_size:32,intermediate_size:64,num_hidden_layers:1}",
    ],
    "tinyllava_small": [
        "data.image_size=32",
        "data.gdf86k.hash_distance=null",
        "model.pretrained=null",
        "model.architecture.template='<image>?'",
        "model.architecture.vision={hidden_size:24,intermediate_size:32,num_hidden_layers:1}",
        "model.architecture.text={hidden_size:48,intermediate_size:64,num_hidden_layers:1,num_attention_heads:3}",
    ],
    "detector": ["data.image_size=64", "model.architecture={widths:[8,8,8,8],patch_width:8,hidden_size:32}"],
    "resnet_lstm": [
        "data.image_size=64",
        "model.pretrained=null",
        "model.architecture={backbone:test_resnet,width:48}",
    ],
}


@pytest.fixture
def triangles(tmp_path):
    """A dataset of seven triangles: four to train on and three to validate on."""
    folder = tmp_path / "triangles"
    (folder / "diagrams").mkdir(parents=True)
    for n, (a, b, c) in enumerate(CORNERS, 1):
        facts = [f"Equal(LengthOfLine({a}{b}),{n})", f"Equal(LengthOfLine({b}{c}),9)"][: 1 + (n == 4)]
        given = f"{a}{b}={n}" + f", {b}{c}=9" * (n == 4)
        extra = {"problem_text_en": f"{given}. Find {a}{c}.", "problem_text_cn": f"{given}，求{a}{c}。"}
        shape, goal = f"Shape({a}{b},{b}{c},{c}{a})", f"Value(LengthOfLine({a}{c}))"
        figure = Figure.build({a: (2, 2), b: (62, 2), c: (8 * n, 46)}, [a + b + c + a]).to_dict()
        Problem([shape], facts, facts, goal, figure=figure, extra=extra).save(folder / "problems" / f"{n}.json")
        picture = Image.new("RGB", (64, 48), "white")
        colour = (255 * (n & 1), 127 * (n & 2), 40 * (n & 4))
        ImageDraw.Draw(picture).polygon([(2, 46), (62, 46), (8 * n, 2)], fill=colour)
        picture.save(folder / "diagrams" / f"{n}.png")
    (folder / "splits.json").write_text(json.dumps({"train": [1, 2, 3, 4], "val": [5, 6, 7]}))
    return folder


@pytest.fixture
def quick(triangles):
    """The overrides for a very short run of a very small model."""

    def overrides(model):
        short = ["data.batch_size=4", "data.workers=0", "data.max_target_tokens=null", "optimizer.warmup_steps=2"]
        quiet = ["trainer.max_steps=2", "trainer.accelerator=cpu", "validation.every_steps=1000", "wandb.mode=disabled"]
        return [f"model={model}", f"data.folder={triangles}", *SMALL[model], *short, *quiet]

    return overrides


@pytest.fixture
def configure(quick, tmp_path):
    """The settings that `python -m fgeo_parser.train` would hand on for such a run."""

    def settings(model, *overrides, run="run"):
        with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
            config = OmegaConf.to_container(compose("train", [*quick(model), *overrides]), resolve=True)
        return {**config, "run_dir": str(tmp_path / run), "overrides": list(overrides)}

    return settings
