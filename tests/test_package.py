"""What may import what, what the package declares, and what its two wheels hold."""

import ast
import json
import subprocess
import sys
import tomllib
import zipfile
from email import message_from_bytes
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "fgeo_parser"

EVERYWHERE = {"paths", "errors", "files", "messages"}
CORE = {"cdl", "figure", "intergps", "runtime", "text", "vision", "page", "solver", "metrics"}
MAY_IMPORT = {
    "messages": set(),
    "cdl": set(),
    "figure": {"cdl"},
    "intergps": {"cdl", "figure"},
    "runtime": {"cdl"},
    "text": {"cdl", "figure", "runtime"},
    "vision": {"cdl", "figure", "runtime"},
    "page": {"cdl", "runtime", "text", "vision"},
    "solver": {"cdl", "figure"},
    "metrics": {"cdl", "intergps"},
    "parsing": CORE,
    "datasets": CORE,
    "training": CORE | {"datasets", "parsing"},
    "evaluation": CORE | {"datasets", "parsing", "report", "batch"},
    "report": CORE | {"parsing"},
}
ENTRY_POINTS = {"cli", "app", "batch", "service"}
LAYERS = sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py") if path.parent.name not in ENTRY_POINTS)
# A problem draws itself, and shows itself in a notebook. It imports these only when asked to.
EXCEPTIONS = {
    ("problem.py", "fgeo_parser.report.overlay.draw_reading"),
    ("problem.py", "fgeo_parser.report.pages.problem_html"),
    # A checkpoint or a captioner loads through torch.
    ("loading.py", "fgeo_parser.training.networks.parsers"),
}
TRAINING_LIBRARIES = {
    "peft",
    "torch",
    "transformers",
    "timm",
    "onnx",
    "lightning",
    "pytorch_lightning",
    "torchvision",
    "wandb",
}


@cache
def imported_names(path):
    return list(_imports(path))


def _imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_the_layers_below_it(layer):
    allowed = MAY_IMPORT[layer] | EVERYWHERE | {layer}
    breaches = [
        (path.name, name)
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imported_names(path)
        if name.startswith("fgeo_parser.") and name.split(".")[1] not in allowed
    ]
    assert set(breaches) - EXCEPTIONS == set()


def test_no_layers_may_import_each_other():
    assert set(TopologicalSorter(MAY_IMPORT).static_order()) >= set(LAYERS)


def libraries_imported_in(paths):
    names = {name.split(".")[0] for path in paths for name in imported_names(path)}
    return names - sys.stdlib_module_names - {"fgeo_parser"}


def distribution_names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def test_only_training_imports_the_training_stack():
    paths = [path for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "training")]
    assert libraries_imported_in(paths) & TRAINING_LIBRARIES == set()


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for extra, lines in project["optional-dependencies"].items() if extra != "dev" for line in lines]
    declared, sources = distribution_names(project["dependencies"] + extras), packages_distributions()
    libraries = libraries_imported_in(PACKAGE.rglob("*.py"))
    assert "numpy" in libraries
    assert [name for name in libraries if not declared & distribution_names(sources.get(name, []))] == []


def libraries_loaded_by(code):
    program = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return set(result.stderr.splitlines()[-1].split())


def test_help_waits_for_no_large_library():
    loaded = libraries_loaded_by("from fgeo_parser.cli import _argument_parser\n_argument_parser().format_help()")
    assert "argparse" in loaded
    assert not loaded & {"numpy", "PIL", "sympy", "fastapi"}


def test_importing_the_package_turns_off_onnx_runtimes_telemetry(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    loaded = libraries_loaded_by("import os, fgeo_parser\nassert os.environ['ORT_DISABLE_TELEMETRY'] == '1'")
    assert "onnxruntime" not in loaded


def test_checking_and_scoring_import_no_torch(small_dataset, tmp_path):
    predictions = tmp_path / "predictions.jsonl"
    predictions.write_text('{"id": 2, "text_cdl": []}')
    commands = [
        ["check", str(small_dataset / "problems" / "1.json")],
        ["score", str(predictions), "--data", str(small_dataset), "--split", "val"],
    ]
    loaded = libraries_loaded_by(f"from fgeo_parser.cli import main\nassert not any(map(main, {commands!r}))")
    assert "sacrebleu" in loaded
    assert not loaded & TRAINING_LIBRARIES


def test_parsing_solving_and_batches_import_no_training_library(tmp_path):
    rows = tmp_path / "rows.jsonl"
    rows.write_text(json.dumps({"id": 1, "diagram": str(ROOT / "data/examples/altitude.png"), "text": "Find AD."}))
    commands = [["demo"], ["batch", str(rows), "--out", str(tmp_path / "out.jsonl"), "--solve", "--jobs", "1"]]
    loaded = libraries_loaded_by(
        "from fgeo_parser.cli import main\nfrom fgeo_parser.parsing.loading import load_text_model\n"
        f"assert not any(map(main, {commands!r}))\nload_text_model().generate(['find @0 .'])"
    )
    assert "onnxruntime" in loaded
    assert not loaded & {"hydra", *TRAINING_LIBRARIES}


def test_the_demo_waits_for_no_library_that_it_does_not_need():
    loaded = libraries_loaded_by("from fgeo_parser.cli import main\nassert main(['demo']) == 0")
    assert loaded & {"scipy", "sympy", "matplotlib", "pint", "rapidocr", "pypdfium2", "jinja2", "fastapi"} == set()


@pytest.mark.parametrize(
    "arguments",
    [
        ["fgeo_parser.train", "model=t5_tiny", "output_dir=run"],
        ["fgeo_parser", "parse", "--text", "Find AB.", "--text-model", ROOT / "tests/release/stored/t5_tiny/best.ckpt"],
    ],
)
def test_without_the_training_stack_a_command_says_what_to_install(arguments, tmp_path):
    program = (
        f"import runpy, sys\nsys.modules.update(dict.fromkeys({TRAINING_LIBRARIES!r}))\n"
        "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
    )
    result = subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "pip install ." in result.stderr and "Traceback" not in result.stderr


def build_wheel(project, folder):
    [wheel] = WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        [metadata] = [name for name in archive.namelist() if name.endswith("/METADATA")]
        files = {name for name in archive.namelist() if ".dist-info/" not in name}
        return files, message_from_bytes(archive.read(metadata)).get_all("Requires-Dist")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(ROOT, tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def wheel_files(wheel):
    return wheel[0]


def with_their_needs(names):
    found, waiting = set(), set(names)
    while waiting:
        found.add(name := waiting.pop())
        needs = (Requirement(line) for line in requires(name) or ())
        needed = (need for need in needs if not need.marker or need.marker.evaluate({"extra": ""}))
        waiting |= {canonicalize_name(need.name) for need in needed} - found
    return found


def test_the_slim_wheel_has_the_same_files_and_no_training_stack(wheel, tmp_path):
    files, requirements = build_wheel(ROOT / "tools" / "slim", tmp_path)
    assert files == wheel[0]
    full, slim = (distribution_names(r for r in lines if "extra ==" not in r) for lines in (wheel[1], requirements))
    assert full - slim == TRAINING_LIBRARIES - {"pytorch_lightning"}
    assert set(requirements) <= set(wheel[1])
    assert "torch" not in with_their_needs(slim) and "torch" in with_their_needs({"timm"})


def test_the_wheel_holds_the_configuration(wheel_files):
    expected = {f"fgeo_parser/{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob("conf/**/*.yaml")}
    assert "fgeo_parser/conf/evaluate.yaml" in expected
    assert expected <= wheel_files


def test_the_wheel_holds_every_file_of_the_package_and_the_examples(wheel_files):
    files = [path for path in PACKAGE.rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(ROOT).as_posix() for path in files} <= wheel_files
    assert {f"fgeo_parser/examples/{path.name}" for path in ROOT.glob("data/examples/*")} <= wheel_files


def test_the_wheel_holds_the_weights(wheel_files):
    files = [path for path in PACKAGE.glob("weights/*/*") if path.is_file()]
    assert any(path.suffix == ".safetensors" for path in files)
    assert {path.relative_to(ROOT).as_posix() for path in files} <= wheel_files
    assert sum(path.stat().st_size for path in files) <= 40_000_000
