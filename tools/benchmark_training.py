"""Measure a model's training speed, memory and loss, beside a bare PyTorch loop over the same batches.

    python tools/benchmark_training.py --steps 8 model=t5_base data.batch_size=4

The arguments are those of `python -m fgeo_parser.train`. On a CPU the times are CPU seconds of this process.
"""

import argparse
import logging
import resource
import sys
import tempfile
import time

import torch
from hydra import compose, initialize_config_dir
from lightning import Callback
from omegaconf import OmegaConf

from fgeo_parser.errors import InputError
from fgeo_parser.paths import CONF_DIR
from fgeo_parser.training.run import train
from fgeo_parser.training.settings import check_settings

UNSEEN_BATCHES = 2


def clock(device):
    if device.type != "cuda":
        return time.process_time()
    torch.cuda.synchronize()
    return time.perf_counter()


def loss_of(trainer, model, batch):
    with trainer.precision_plugin.forward_context():
        return model(batch.inputs.to(model.device), batch.targets.to(model.device)) / batch.tokens


class Measure(Callback):
    """Times every step but the first, which allocates the optimiser's state."""

    def __init__(self, peer_steps):
        self.peer_steps = peer_steps
        self.stamps, self.losses, self.unseen_losses = [], [], []

    def on_train_start(self, trainer, module):
        self.record_unseen_loss(trainer, module.model)

    def on_train_batch_end(self, trainer, module, outputs, batch, batch_idx):
        self.stamps.append(clock(module.device))
        self.losses.append(outputs["loss"].item())
        if trainer.global_step == trainer.max_steps:
            self.record_unseen_loss(trainer, module.model)

    def on_train_end(self, trainer, module):
        self.seconds = (self.stamps[-1] - self.stamps[0]) / (len(self.stamps) - 1)
        data = trainer.datamodule
        batches = [data.batches()[number] for number in range(1, 1 + min(self.peer_steps, trainer.max_steps - 1))]
        optimizer, start = trainer.optimizers[0], clock(module.device)
        for batch in batches:
            optimizer.zero_grad()
            loss_of(trainer, module.model, batch).backward()
            optimizer.step()
        self.peer_seconds = (clock(module.device) - start) / len(batches)
        self.own_seconds = (self.stamps[len(batches)] - self.stamps[0]) / len(batches)

    @torch.no_grad()
    def record_unseen_loss(self, trainer, model):
        batches = trainer.datamodule.batches()
        losses = [loss_of(trainer, model.eval(), batches[trainer.max_steps + n]) for n in range(UNSEEN_BATCHES)]
        self.unseen_losses.append(sum(losses).item() / UNSEEN_BATCHES)
        model.train()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=8, help="optimiser steps, at least 2")
    parser.add_argument("--peer-steps", type=int, default=2, help="of them, how many the bare loop repeats")
    parser.add_argument("overrides", nargs="*")
    args = parser.parse_args()
    if args.steps < 2 or args.peer_steps < 1:
        parser.error("--steps must be at least 2, and --peer-steps at least 1")
    fixed = [f"trainer.max_steps={args.steps}", "validation.problems=1", "wandb.mode=disabled", "data.workers=0"]
    fixed += ["trainer.devices=1", "trainer.accumulate_grad_batches=1", "checkpoint_minutes=1000"]
    fixed += [f"validation.every_steps={args.steps}", "+trainer.enable_progress_bar=false"]
    logging.getLogger("lightning.pytorch").setLevel(logging.WARNING)
    torch.set_flush_denormal(True)
    measure = Measure(args.peer_steps)
    with tempfile.TemporaryDirectory() as folder, initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        config = OmegaConf.to_container(compose("train", [*args.overrides, *fixed]), resolve=True)
        check_settings(config)
        train({**config, "run_dir": folder, "overrides": args.overrides}, (measure,))

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    batch_size = config["data"]["batch_size"]
    print(f"{config['model']['name']}, batch {batch_size}, {torch.get_num_threads()} thread(s)")
    print(f"speed: {measure.seconds:.2f} s a step, {batch_size / measure.seconds:.3g} samples a second")
    print(f"on the same batches: {measure.own_seconds:.2f} s a step, a bare loop {measure.peer_seconds:.2f}")
    print(f"peak memory, with validation and checkpoints: {peak:.1f} GB")
    if torch.cuda.is_available():
        print(f"peak GPU memory: {torch.cuda.max_memory_allocated() / 1e9:.1f} GB")
    print("loss at each step:", " ".join(f"{loss:.2f}" for loss in measure.losses))
    print("loss on batches that it was not trained on: {:.2f} before, {:.2f} after".format(*measure.unseen_losses))


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(f"error: {error}")
