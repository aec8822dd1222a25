"""Each name, argument, flag and setting that release 0.2.0 documented is still there. `record.py` listed them."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from fgeo_parser.cdl import PREDICATES
from fgeo_parser.cli import _argument_parser
from fgeo_parser.paths import CONF_DIR

SURFACE = json.loads((Path(__file__).parent / "stored" / "surface.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", SURFACE["signatures"])
def test_a_call_that_worked_still_binds(path):
    signature, old = inspect.signature(resolve_name(path)), SURFACE["signatures"][path]
    by_name = {name: name for name, _ in old}
    in_order = [name for name, kind in old if kind == "POSITIONAL_OR_KEYWORD"]
    assert signature.bind(**by_name).arguments == by_name
    assert signature.bind_partial(*in_order).arguments == {name: name for name in in_order}


@pytest.mark.parametrize("path", SURFACE["members"])
def test_a_name_keeps_its_members(path):
    thing = resolve_name(path)
    fields = getattr(thing, "__dataclass_fields__", ())
    assert [name for name in SURFACE["members"][path] if not hasattr(thing, name) and name not in fields] == []


def test_no_predicate_is_gone():
    assert set(SURFACE["predicates"]) <= set(PREDICATES)


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_a_command_keeps_its_flags(command):
    actions = _argument_parser()._subparsers._group_actions[0].choices[command]._option_string_actions
    for flag, old in SURFACE["commands"][command].items():
        assert (actions[flag].nargs != 0) == old["takes_value"], flag
        assert actions[flag].choices is None or set(old["choices"]) <= set(actions[flag].choices), flag


def missing_settings(name, overrides, keys):
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        config = OmegaConf.to_container(compose(name, overrides))

    def has(node, key):
        first, _, rest = key.partition(".")
        return first in node and (not rest or has(node[first], rest))

    return [key for key in keys if not has(config, key)]


@pytest.mark.parametrize("choice", SURFACE["train"])
def test_a_training_preset_keeps_its_settings(choice):
    assert missing_settings("train", [choice], SURFACE["train"][choice]) == []


def test_evaluation_keeps_its_settings():
    assert missing_settings("evaluate", [], SURFACE["evaluate"]) == []
