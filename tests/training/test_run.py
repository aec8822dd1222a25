import csv
import json
import logging
import signal

import pytest
import torch
from lightning import Callback

from fgeo_parser.datasets.trained_on import trained_on
from fgeo_parser.errors import InputError
from fgeo_parser.training.launch import launch
from fgeo_parser.training.module import ParserModule
from fgeo_parser.training.networks.weights import load_model, read_checkpoint
from fgeo_parser.training.run import train
from fgeo_parser.training.validation import Validation


def result(folder):
    return json.loads((folder / "result.json").read_text())


def last_weights(folder):
    return load_model(folder / "checkpoints" / "last.ckpt").state_dict()


class PowerCut(Exception):
    pass


class CutAt(Callback):
    def __init__(self, batch):
        self.batch = batch

    def on_train_batch_start(self, trainer, module, batch, batch_idx):
        if batch_idx == self.batch:
            raise PowerCut


class StopOnceLearnt(Callback):
    def on_train_batch_end(self, trainer, module, outputs, batch, batch_idx):
        trainer.should_stop = bool(outputs["loss"] * batch.tokens < 0.3)


OVERFIT = ["data.augmentation=none", "optimizer.lr=1e-2", "trainer.max_steps=300", "validation.split=train"]


@pytest.mark.parametrize(
    ("model", "part"), [("t5_tiny", "language"), ("blip_tiny", "diagram"), ("resnet_lstm", "diagram")]
)
def test_each_family_overfits_a_few_problems(configure, tmp_path, model, part):
    train(configure(model, *OVERFIT, "optimizer.beta2=0.95", "validation.beams=2"), (StopOnceLearnt(),))
    assert result(tmp_path / "run")["metrics"][f"val/{part}_exact"] == 100


def test_tinyllava_overfits_logic_forms_and_its_vision_can_be_frozen(configure, tmp_path):
    recipe = [*OVERFIT, "data.train_problems=2", "model.freeze_vision=false", "optimizer.lr=3e-3"]
    train(configure("tinyllava_small", *recipe), (StopOnceLearnt(),))
    assert result(tmp_path / "run")["metrics"]["val/forms_totally_same"] == 100
    train(configure("tinyllava_small", f"init_from={tmp_path / 'run/checkpoints/last.ckpt'}", run="more"))
    before, after = last_weights(tmp_path / "run"), last_weights(tmp_path / "more")
    assert {name.split(".")[0] for name in before if not torch.equal(before[name], after[name])} == {
        "connector",
        "language",
    }
    with pytest.raises(InputError, match=r"needs model\.target=logic_forms"):
        train(configure("tinyllava_small", f"init_from={tmp_path / 'run'}", "model.target=cdl", run="other"))


def test_tinyllava_learns_cdl_and_a_time_limit_ends_its_run_with_a_validation(configure, tmp_path):
    train(configure("tinyllava_small", "model.target=cdl", "trainer.max_steps=5000", "trainer.max_minutes=0.005"))
    assert "val/diagram_exact" in result(tmp_path / "run")["metrics"]
    assert 0 < result(tmp_path / "run")["steps"] < 5000


def test_muon_learns_and_resumes(configure, tmp_path):
    recipe = [*OVERFIT, "optimizer.muon=true", "checkpoint_minutes=0"]
    with pytest.raises(PowerCut):
        train(configure("t5_tiny", *recipe), (CutAt(2),))
    train(configure("t5_tiny", *recipe, "checkpoint_minutes=5"), (StopOnceLearnt(),))
    assert result(tmp_path / "run")["metrics"]["val/language_exact"] == 100


def test_a_resumed_run_equals_an_unbroken_one(configure, tmp_path):
    recipe = ["model.dropout=0.2", "trainer.accumulate_grad_batches=2", "trainer.max_steps=7", "data.length_pool=2"]
    recipe += ["validation.every_steps=3", "checkpoint_minutes=0"]
    train(configure("t5_tiny", *recipe, run="unbroken"))
    for batch in (3, 6, 10):  # inside a step, after a validation, between two steps
        with pytest.raises(PowerCut):
            train(configure("t5_tiny", *recipe), (CutAt(batch),))
    train(configure("t5_tiny", *recipe), (CutAt(9),))  # which it must not come by again
    train(configure("t5_tiny", *recipe), (CutAt(13),))  # a finished run is left as it is
    torch.testing.assert_close(last_weights(tmp_path / "run"), last_weights(tmp_path / "unbroken"), rtol=0, atol=0)
    for key in ("metrics", "best_step", "steps"):
        assert result(tmp_path / "run")[key] == result(tmp_path / "unbroken")[key]


def test_the_best_weights_on_val_are_exported_not_the_last(configure, tmp_path, monkeypatch):
    scores = iter([10.0, 30.0, 20.0])
    monkeypatch.setattr(Validation, "score", lambda self, predictions: {"val/score": next(scores)})
    config = configure("t5_tiny", "trainer.max_steps=5", "validation.every_steps=2", "trainer.log_every_n_steps=1")
    train(config)
    run = tmp_path / "run"
    assert (result(run)["best_step"], result(run)["metrics"]) == (4, {"val/score": 30.0})
    best = load_model(result(run)["best_checkpoint"]).state_dict()
    torch.testing.assert_close(load_model(run).state_dict(), best, rtol=1e-3, atol=1e-6)
    assert not torch.equal(best["t5.shared.weight"], last_weights(run)["t5.shared.weight"])
    with (run / "csv" / "version_0" / "metrics.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [(row["step"], row["val/score"]) for row in rows if row["val/score"]] == [
        ("2", "10.0"),
        ("4", "30.0"),
        ("5", "20.0"),
    ]
    assert sum(bool(row["train/loss"]) for row in rows) == 5


def test_both_parsers_get_one_vocabulary_and_each_language_is_scored(configure, tmp_path):
    train(configure("t5_tiny", "data.text.languages=[en,zh]", "data.text.slots=true", run="text"))
    train(configure("blip_tiny", "seed=5", "trainer.precision=bf16-mixed", run="diagram"))
    text, diagram = load_model(tmp_path / "text"), load_model(tmp_path / "diagram")
    assert text.tokenizer.vocabulary == diagram.tokenizer.vocabulary
    assert text.slots
    assert not text.unknown_symbols("求")
    assert {"val/templated_en/language_match", "val/templated_zh/language_match"} < set(
        result(tmp_path / "text")["metrics"]
    )


def test_fine_tuning_starts_from_the_given_weights(configure, tmp_path):
    train(configure("t5_tiny", run="first"))
    start = f"init_from={tmp_path / 'first/checkpoints/last.ckpt'}"
    train(configure("t5_tiny", start, "seed=1", "optimizer.lr=1e-9"))
    torch.testing.assert_close(last_weights(tmp_path / "run"), last_weights(tmp_path / "first"))
    with pytest.raises(InputError, match="holds a t5 model, not blip_tiny"):
        train(configure("blip_tiny", start, run="other"))


def test_generated_problems_stand_in_unless_a_dataset_was_asked_for(configure, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("FORMALGEO7K", str(tmp_path / "absent"))
    with caplog.at_level(logging.INFO):
        train(configure("blip_tiny", "data.folder=null", "data.generated_problems=3"))
    assert "Training on 3 generated problems" in caplog.text
    assert result(tmp_path / "run")["steps"] == 2
    with pytest.raises(InputError, match=r"no dataset in .*absent"):
        train(configure("blip_tiny", "data.folder=null", "data=formalgeo7k", run="other"))


def test_a_target_over_the_limit_is_reported_not_cut(configure, tmp_path, caplog):
    with caplog.at_level(logging.WARNING):
        train(configure("blip_tiny", "data.max_target_tokens=20"))
    assert "1 of 4 training problems are left out, such as problem 4" in caplog.text
    assert result(tmp_path / "run")["left_out"] == [4]
    with pytest.raises(InputError, match=r"4 of 4 .* data\.max_target_tokens is 5"):
        train(configure("blip_tiny", "data.max_target_tokens=5", run="none"))


def test_the_length_limit_can_follow_the_data(configure, tmp_path):
    train(configure("blip_tiny"))
    model = load_model(tmp_path / "run")
    longest = len(model.tokenizer.encode("Shape(XY,YZ,ZX)|Equal(LengthOfLine(XY),4);Equal(LengthOfLine(YZ),9)"))
    assert longest < model.max_target_tokens < 1.5 * longest


@pytest.mark.parametrize(("file", "workers"), [("diagrams/2.png", 0), ("diagrams/2.png", 1), ("problems/2.json", 0)])
def test_a_damaged_file_is_named_in_one_line(configure, triangles, file, workers):
    (triangles / file).write_text("{oops")
    with pytest.raises(InputError, match=file) as error:
        train(configure("blip_tiny", f"data.workers={workers}", "trainer.max_steps=3"))
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("model", "override", "message"),
    [
        ("t5_tiny", "data.augmentation=always", "one of none, offline, online"),
        ("t5_tiny", "data.batch_size=0", "data.batch_size must be a whole number"),
        ("t5_tiny", "optimizer.lr=fast", "optimizer.lr must be a number"),
        ("t5_tiny", "data.text.languages=en", r"a list such as \[en,zh\]"),
        ("t5_tiny", "validation.split=test", "one of val, train"),
        ("t5_tiny", "trainer.num_nodes=2", "one task for each device"),
        ("t5_tiny", "data=curriculum", "writes a picture's CDL"),
        ("t5_tiny", "trainer.precision=12", "trainer's settings are refused"),
        ("t5_tiny", "+optimizer.momentum=0.9", "optimizer.momentum is not a setting"),
        ("t5_tiny", "data.folder=nowhere", "problems/<id>.json"),
        ("t5_tiny", "optimizer.lr=1e30", "Lower optimizer.lr"),
        ("t5_tiny", "model.architecture.d_ff=wide", "d_ff must be a whole number"),
        ("blip_tiny", "data.image_size=40", "no multiple of the 16-px patch"),
        ("resnet_lstm", "model.architecture.backbone=resnet7", "no network called 'resnet7'"),
        ("resnet_lstm", "model.pretrained=resnet50.a1_in1k", "for the backbone test_resnet"),
    ],
)
def test_a_bad_setting_is_named(configure, model, override, message):
    with pytest.raises(InputError, match=message):
        launch(configure(model, "trainer.max_steps=4", override))


def test_a_folder_resumes_only_its_own_run(configure, tmp_path):
    launch(configure("t5_tiny", "trainer.max_steps=3", "validation.every_steps=2"))
    with pytest.raises(InputError, match=r"data\.batch_size=4, which cannot resume with 2"):
        launch(configure("t5_tiny", "data.batch_size=2"))
    with pytest.raises(InputError, match="already at step 3"):
        launch(configure("t5_tiny", "trainer.max_steps=2"))
    launch(configure("t5_tiny", "trainer.max_steps=5", "validation.every_steps=2"))
    assert result(tmp_path / "run")["steps"] == 5


@pytest.mark.parametrize(
    ("lengths", "steps"),
    [
        ([f"trainer.max_steps={n} validation.every_steps=2" for n in (3, 6, 9)], [3, 6, 9]),
        ([f"trainer.max_steps=null validation.every_steps=null trainer.max_epochs={n}" for n in (1, 2)], [3, 6]),
        (["trainer.max_steps=3 trainer.max_minutes=1e-6 trainer.clock=cpu", "trainer.max_steps=3"], [1, 3]),
    ],
)
def test_a_finished_run_can_be_lengthened(configure, tmp_path, lengths, steps):
    for length, expected in zip(lengths, steps, strict=True):
        launch(configure("blip_tiny", *length.split(), "data.train_problems=4"))
        assert result(tmp_path / "run")["steps"] == expected


def test_a_run_that_ends_short_of_its_steps_fails(configure, monkeypatch):
    train(configure("blip_tiny", "validation.every_steps=2"))
    monkeypatch.setattr(ParserModule, "on_load_checkpoint", lambda self, checkpoint: None)
    with pytest.raises(InputError, match="ended at step 2 of 4"):
        train(configure("blip_tiny", "validation.every_steps=2", "trainer.max_steps=4"))


def test_patience_ends_a_run_and_it_stays_ended(configure, tmp_path, monkeypatch):
    scores = iter([10.0, 5.0, 30.0, 30.0, 20.0])
    monkeypatch.setattr(Validation, "score", lambda self, predictions: {"val/score": next(scores)})
    for _ in range(2):
        train(configure("blip_tiny", "trainer.max_steps=9", "validation.every_steps=1", "validation.patience=2"))
        assert result(tmp_path / "run")["steps"] == 5
    assert trained_on(tmp_path / "run") == {str(tmp_path / "triangles"): [1, 2, 3, 4]}
    assert result(tmp_path / "run")["splits"]["origin"] == "the folder's splits.json"


def test_adapters_learn_while_the_language_model_stays_and_the_run_resumes(configure, tmp_path):
    recipe = ["model.lora_rank=2", "model.gradient_checkpointing=true", "model.target=cdl"]
    train(configure("tinyllava_small", *recipe))
    before = {name: tensor.clone() for name, tensor in last_weights(tmp_path / "run").items()}
    train(configure("tinyllava_small", *recipe, "trainer.max_steps=3"))
    after = last_weights(tmp_path / "run")
    changed = {name for name in before if name.startswith("language") and not torch.equal(before[name], after[name])}
    assert changed == {name for name in before if ".lora_" in name} != set()
    assert load_model(tmp_path / "run").lora_rank == 2


def test_the_curriculum_trains_a_captioner_with_a_convolutional_stem(configure, tmp_path):
    fresh = ["data=curriculum", "data.generated_problems=3", "data.max_target_tokens=60"]
    train(configure("blip_tiny", *fresh, "+model.architecture.stem=[4,4,8,8]"))
    assert result(tmp_path / "run")["steps"] == 2
    assert list(trained_on(tmp_path / "run").values()) == [[]]
    assert len(load_model(tmp_path / "run").blip.vision_model.embeddings.patch_embedding) == 22


def test_a_run_that_is_told_to_stop_saves_its_state_and_fails(configure, tmp_path):
    class Terminate(Callback):
        def on_train_batch_start(self, trainer, module, batch, batch_idx):
            if batch_idx == 1:
                signal.raise_signal(signal.SIGTERM)

    with pytest.raises(SystemExit, match="Stopped at step 2"):
        train(configure("t5_tiny", "trainer.max_steps=9"), (Terminate(),))
    assert read_checkpoint(tmp_path / "run/checkpoints/last.ckpt")["global_step"] == 2


def test_wandb_logs_each_run_offline_with_a_table_of_examples(configure, tmp_path, monkeypatch):
    for name in ("WANDB_DATA_DIR", "WANDB_CACHE_DIR", "WANDB_CONFIG_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for run in ("first", "second"):
        train(configure("blip_tiny", "wandb.mode=offline", "wandb.group=my-sweep", run=run))
        (folder,) = (tmp_path / run / "wandb").glob("offline-run-*")
        (records,) = folder.glob("*.wandb")
        assert all(word in records.read_bytes() for word in (b"my-sweep", b"val/diagram_match"))
        (file,) = folder.rglob("*.table.json")
        table = json.loads(file.read_text())
        row = dict(zip(table["columns"], table["data"][0], strict=True))
        assert (row["id"], row["gold"]) == (5, "Shape(KL,LM,MK)\nEqual(LengthOfLine(KL),5)")
        assert list(folder.rglob("pictures_*.png"))
        # Whatever waits in W&B's staging folder would be lost when the run's folder is copied elsewhere.
        assert not list((tmp_path / "home").rglob("staging/*")) and b"staging" not in records.read_bytes()
    train(configure("blip_tiny", "wandb.mode=offline", "trainer.max_steps=3", run="second"))
    first, second = ([path.name for path in (tmp_path / run).rglob("*.wandb")] for run in ("first", "second"))
    assert len(set(second)) == 1 and first[0] not in second
