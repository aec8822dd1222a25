import json
from pathlib import Path

import pytest
import torch

from fgeo_parser.errors import InputError
from fgeo_parser.training.networks.weights import CHECKPOINT_KEY, describe, load_model, save_weights

text_only = pytest.mark.parametrize("family", ["t5"])


def checkpoint_of(model):
    state = {f"model.{name}": tensor for name, tensor in model.state_dict().items()}
    return {CHECKPOINT_KEY: describe(model), "state_dict": state}


def test_a_model_comes_back_from_a_folder_a_run_and_a_checkpoint(trained, tmp_path, capfd):
    save_weights(trained.model, tmp_path / "full", half=False)
    save_weights(trained.model, tmp_path / "run" / "weights")
    (tmp_path / "run" / "config.json").write_text('{"seed": 0}')
    torch.save(checkpoint_of(trained.model), tmp_path / "best.ckpt")
    for name in ("full", "best.ckpt"):
        torch.testing.assert_close(load_model(tmp_path / name).state_dict(), trained.model.state_dict(), rtol=0, atol=0)
    halved = load_model(str(tmp_path / "run"))
    assert [best.text for (best,) in halved.generate(trained.sources, beams=2)] == trained.targets
    assert halved.settings() == trained.model.settings()
    sizes = [(tmp_path / name / "model.safetensors").stat().st_size for name in ("run/weights", "full")]
    assert sizes[0] < 0.6 * sizes[1]
    assert capfd.readouterr() == ("", "")


@text_only
def test_a_value_too_large_for_half_precision_is_kept(untrained, tmp_path):
    untrained.model.t5.shared.weight.data[5, 0] = 1e6
    save_weights(untrained.model, tmp_path)
    assert load_model(tmp_path).t5.lm_head.weight[5, 0] == 1e6


@text_only
@pytest.mark.parametrize("file", ["geotokenizer.json", "source_tokenizer.json"])
def test_another_vocabulary_of_the_same_size_is_refused(untrained, tmp_path, file):
    save_weights(untrained.model, tmp_path)
    tokenizer = json.loads((tmp_path / file).read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"]
    ids["A"], ids["B"] = ids["B"], ids["A"]
    (tmp_path / file).write_text(json.dumps(tokenizer))
    with pytest.raises(InputError, match=f"another vocabulary than {file}"):
        load_model(tmp_path)


@text_only
@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("model.safetensors", lambda data: data[:-9], "model.safetensors is damaged"),
        ("geotokenizer.json", lambda data: data[:99], "geotokenizer.json is damaged"),
        ("config.json", lambda data: b'{"model_type": "t5"}', "not one of FGeo-Parser's models"),
        ("config.json", lambda data: data.replace(b'version": 1', b'version": 2'), "format version 2"),
        ("config.json", lambda data: data.replace(b'"t5"', b'"t6"'), "faulty configuration"),
        ("config.json", lambda data: data.replace(b'"d_ff": 64', b'"d_ff": "wide"'), "faulty configuration"),
        ("config.json", lambda data: data.replace(b'"d_ff": 64', b'"d_ff": 32'), "do not fit"),
        ("config.json", lambda data: data.replace(b'"num_layers": 1', b'"num_layers": 2'), "do not fit"),
    ],
)
def test_a_spoilt_folder_is_refused(untrained, tmp_path, file, change, message):
    save_weights(untrained.model, tmp_path)
    (tmp_path / file).write_bytes(change((tmp_path / file).read_bytes()))
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)


@text_only
def test_what_is_no_model_is_named(untrained, tmp_path):
    save_weights(untrained.model, tmp_path / "sweep" / "t5_tiny" / "weights")
    torch.save({"state_dict": {}}, tmp_path / "foreign.ckpt")
    torch.save({**checkpoint_of(untrained.model), "extra": Path("an object")}, tmp_path / "objects.ckpt")
    (tmp_path / "cut.ckpt").write_bytes((tmp_path / "objects.ckpt").read_bytes()[:999])
    for name, message in {
        "absent": "no such file",
        ".": "holds no model",
        "sweep": "Name one of them: .*t5_tiny",
        "foreign.ckpt": "not written by fgeo_parser.train",
        "objects.ckpt": "not safe to load",
        "cut.ckpt": "damaged",
    }.items():
        with pytest.raises(InputError, match=message):
            load_model(tmp_path / name)
