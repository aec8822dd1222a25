"""Records what release 0.2.0 (commit 150dece) writes and offers, for the tests beside this file.

It runs against that commit only, and its output never needs renewing:

    git worktree add ../release 150dece && PYTHONPATH=../release python tests/release/record.py
"""

import inspect
import json
import os
import re
import shutil
import tempfile
from importlib import import_module
from pathlib import Path

import numpy as np
import torch
from fgeo_parser.config import CONF_DIR, EXAMPLES_DIR
from fgeo_parser.models.weights import load_model
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf
from PIL import Image

import fgeo_parser
from fgeo_parser.cli import _argument_parser, main
from fgeo_parser.figure.geogebra import read_ggb
from fgeo_parser.training.run import train

OUT = Path(__file__).resolve().parent / "stored"
NAMES = {
    "fgeo_parser": "parse solve Problem Solution InputError",
    "fgeo_parser.cdl": "normal_form check_problem PREDICATES",
    "fgeo_parser.figure": "Figure Label Mark formalise",
    "fgeo_parser.figure.drawing": "render random_style",
    "fgeo_parser.figure.geogebra": "read_ggb write_ggb",
    "fgeo_parser.intergps": "Diagram to_cdl to_diagram",
    "fgeo_parser.metrics": "evaluate",
    "fgeo_parser.solver": "prove Proof",
}
TINY = {
    "t5_tiny": [
        "model.architecture={d_model:8,d_kv:4,d_ff:8,num_heads:2,num_layers:1,num_decoder_layers:1}",
        "data.text.slots=true",
        "model.source_vocabulary=200",
    ],
    "detector": ["data.image_size=64", "model.architecture={widths:[4,4,4,4],patch_width:4,hidden_size:8}"],
}


def write(name, value):
    (OUT / name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def settings(name, *overrides):
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        return OmegaConf.to_container(compose(name, list(overrides)))


def keys(config, prefix=""):
    for key, value in config.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


def parameters(function):
    return [[each.name, each.kind.name] for each in inspect.signature(function).parameters.values()]


def record_surface():
    """Of a class, the members whose names the docs show as code."""
    root = CONF_DIR.parent
    docs = "\n".join(path.read_text() for path in [root / "README.md", *root.glob("docs/*.md")])
    shown = set(re.findall(r"[`.](\w+)[`(,)\n]", docs))
    signatures, members = {}, {}
    for module, names in NAMES.items():
        for name in names.split():
            thing, path = getattr(import_module(module), name), f"{module}:{name}"
            if inspect.isfunction(thing) or name in ("Problem", "Label", "Mark"):
                signatures[path] = parameters(thing)
            own = {*getattr(thing, "__dict__", ()), *getattr(thing, "__annotations__", ())}
            members[path] = sorted(own & shown) if inspect.isclass(thing) else []
            for member in members[path]:
                if callable(method := getattr(thing, member, None)):
                    signatures[f"{path}.{member}"] = parameters(method)
    commands = {
        name: {
            flag: {"takes_value": action.nargs != 0, "choices": list(action.choices or ())}
            for action in command._actions
            for flag in action.option_strings
        }
        for name, command in _argument_parser()._subparsers._group_actions[0].choices.items()
    }
    groups = [f"{path.parent.name}={path.stem}" for path in sorted(CONF_DIR.glob("*/*.yaml"))]
    shared = set(keys(settings("train")))
    train_keys = {choice: sorted(set(keys(settings("train", choice))) - shared) for choice in groups}
    surface = {
        "signatures": signatures,
        "members": members,
        "predicates": sorted(fgeo_parser.cdl.PREDICATES),
        "commands": commands,
        "train": {"model=blip_vitl": sorted(shared)} | {k: v for k, v in train_keys.items() if k != "model=blip_vitl"},
        "evaluate": sorted(keys(settings("evaluate"))),
    }
    lines = ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in surface.items())
    (OUT / "surface.json").write_text(f"{{\n{lines}\n}}\n")


def record_files():
    shutil.copy(EXAMPLES_DIR / "altitude.png", "altitude.png")
    problem = fgeo_parser.parse("altitude.png", "In △ABC, DC = 9. Find AC.")
    problem.save(OUT / "problem.json")
    write("solution.json", fgeo_parser.solve(problem).to_dict())
    write("figure.json", read_ggb(EXAMPLES_DIR / "tangent.ggb")[0].to_dict())
    rows = [
        {"id": 1, "diagram": "altitude.png", "text": "In △ABC, DC = 9. Find AC."},
        {"id": 2, "text": "AB = 3, BC = 4, ∠B = 90°. Find AC.", "construction_cdl": ["Shape(AB,BC,CA)"]},
        {"id": 3, "text": "In △ABC, AB = 5. Find AC."},
        {"id": 4, "diagram": "missing.png"},
    ]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    main(["batch", "in.jsonl", "--out", str(OUT / "rows.jsonl"), "--solve"])


def record_models():
    main(["generate", "--out", "data", "--count", "12"])
    short = ["data.folder=data", "data.batch_size=2", "data.workers=0", "trainer.max_steps=2", "wandb.mode=disabled"]
    for name, size in TINY.items():
        config = settings("train", f"model={name}", "output_dir=run", "data.max_target_tokens=null", *short, *size)
        train({**config, "run_dir": name, "overrides": []})
        shutil.copytree(f"{name}/weights", OUT / name / "weights", dirs_exist_ok=True)
        shutil.copy(f"{name}/checkpoints/best.ckpt", OUT / name)
    source = "in △ @0 T , @1 = #0 . find @2 ."
    [[written]] = load_model(OUT / "t5_tiny" / "best.ckpt").generate([source])
    pixels = np.array(Image.open("altitude.png").convert("RGB").resize((64, 48)))
    with torch.no_grad():
        maps = load_model(OUT / "detector" / "best.ckpt").see(pixels).maps
    write("outputs.json", {"source": source, **vars(written), "stroke_maps": maps.mean((1, 2)).tolist()})


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        record_surface()
        record_files()
        record_models()
