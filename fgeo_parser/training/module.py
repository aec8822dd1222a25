"""The Lightning module that trains any of the networks."""

import math
import random
from dataclasses import dataclass
from typing import Any

import torch
from lightning import LightningModule
from torch import Tensor, nn

from fgeo_parser.errors import InputError
from fgeo_parser.training.clock import clock
from fgeo_parser.training.examples.batches import Batch
from fgeo_parser.training.muon import MuonAdamW
from fgeo_parser.training.networks.network import Network
from fgeo_parser.training.networks.weights import CHECKPOINT_KEY, describe
from fgeo_parser.training.validation import Predictions, Validation


@dataclass(frozen=True)
class Optimization:
    """Adam with decoupled weight decay: a linear warm-up, then a cosine from `lr` to `final_lr_fraction` of it."""

    lr: float = 1e-5
    final_lr_fraction: float = 0.5
    warmup_steps: int = 0
    weight_decay: float = 0.0
    beta2: float = 0.999
    embedding_lr_factor: float = 1.0  # T5's tables hold values some ten times as large as its matrices
    warmup_fraction: float = 0.0
    adapter_lr_factor: float = 1.0  # low-rank adapters start at zero, and need a higher rate
    muon: bool = False  # in Adam's place, for the linear and convolutional layers

    def lr_fraction(self, step: int, steps: int, time_spent: float = 0.0) -> float:
        """`time_spent` is the share of a time limit. The cosine follows whichever limit is nearer."""
        warmup = max(self.warmup_steps, math.ceil(self.warmup_fraction * steps))
        if step < warmup:
            return (step + 1) / warmup
        progress = min(1.0, max(time_spent, (step - warmup) / max(1, steps - warmup)))
        return self.final_lr_fraction + (1 - self.final_lr_fraction) * (1 + math.cos(math.pi * progress)) / 2


class ParserModule(LightningModule):
    """After each validation, every rank holds its `predictions` and `metrics`."""

    def __init__(
        self, model: Network, validation: Validation, optimization: Optimization, beams: int = 1, seed: int = 0
    ) -> None:
        super().__init__()
        self.model = model
        self.validation = validation
        self.optimization = optimization
        self.beams = beams
        self.seed = seed
        self.steps_per_epoch = 1.0
        self.predictions: Predictions = {}
        self.metrics: dict[str, float] = {}

    def training_step(self, batch: Batch, batch_idx: int) -> Tensor:
        # Dropout then depends on the step alone, so a resumed run repeats an unbroken one.
        torch.manual_seed(random.Random(repr((self.seed, batch_idx, self.global_rank))).getrandbits(63))
        hints = {} if batch.hints is None else {"hints": batch.hints}
        loss = self.model(batch.inputs, batch.targets, **hints) / batch.tokens
        self.log("train/loss", loss, prog_bar=True)
        self.log("train/lr", self.trainer.optimizers[0].param_groups[0]["lr"])
        self.log("epoch", self.global_step / self.steps_per_epoch)  # Lightning sees the run as one epoch
        # Under float16 an overflow is expected now and then, and the step is skipped.
        if self.trainer.precision != "16-mixed" and not loss.isfinite():
            raise InputError(f"The loss is {loss.item()} at step {self.global_step}. Lower optimizer.lr.")
        return loss

    def on_validation_epoch_start(self) -> None:
        self.predictions = {name: {} for name in self.validation.sets}

    def validation_step(self, number: int, batch_idx: int) -> None:
        name, records = self.validation.batches[number]
        problems = self.validation.parse(self.model, self.beams, name, records)
        self.predictions[name].update(zip((record.id for record in records), problems, strict=True))

    def on_validation_epoch_end(self) -> None:
        if self.trainer.world_size > 1:
            shares: list[Any] = [None] * self.trainer.world_size
            torch.distributed.all_gather_object(shares, self.predictions)
            for share in shares:
                for name, problems in share.items():
                    self.predictions[name].update(problems)
        self.metrics = self.validation.score(self.predictions)

    def configure_optimizers(self) -> Any:
        settings = self.optimization
        tables = {module.weight for module in self.model.modules() if isinstance(module, nn.Embedding)}
        adapters = {parameter for name, parameter in self.model.named_parameters() if ".lora_" in name}
        kinds = (nn.Linear, nn.Conv2d) if settings.muon else ()
        layers = {module.weight for module in self.model.modules() if isinstance(module, kinds)} - tables - adapters
        others = [parameter for parameter in self.model.parameters() if parameter not in tables | adapters | layers]
        groups: list[dict[str, Any]] = [
            {"params": [p for p in others if p.ndim > 1], "weight_decay": settings.weight_decay},
            {"params": [p for p in others if p.ndim <= 1]},
            {"params": [p for p in self.parameters() if p in tables], "lr": settings.lr * settings.embedding_lr_factor},
        ]
        if adapters:
            rate = settings.lr * settings.adapter_lr_factor
            groups.append({"params": [p for p in self.parameters() if p in adapters], "lr": rate})
        if layers:
            weights = [p for p in self.parameters() if p in layers]
            groups.append({"params": weights, "weight_decay": settings.weight_decay, "muon": True})
        # Under mixed precision, Lightning refuses to clip the gradients of a fused optimiser.
        clashes = self.trainer.gradient_clip_val and self.trainer.precision.endswith("mixed")
        # Then `fused` must be None: False would also turn off the kernels that take many tensors at once.
        fused = self.device.type in ("cpu", "cuda") and not clashes
        kind = MuonAdamW if settings.muon else torch.optim.AdamW
        optimizer = kind(groups, settings.lr, (0.9, settings.beta2), weight_decay=0.0, fused=fused or None)
        steps = self.trainer.max_steps
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: settings.lr_fraction(step, steps, self._time_spent())
        )
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def _time_spent(self) -> float:
        """By the first rank's clock, since all ranks must take the same step."""
        spent, left = clock(self.trainer)
        return self.trainer.strategy.broadcast(spent / (spent + left) if left > 0 else 1.0) if left < math.inf else 0.0

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint[CHECKPOINT_KEY] = describe(self.model)

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        # A finished run has had its last batch. Lightning would take that to hold for a longer run too, and stop.
        checkpoint["loops"]["fit_loop"]["epoch_loop.batch_progress"]["is_last_batch"] = False
