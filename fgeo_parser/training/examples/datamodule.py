"""The DataModule behind both parsers."""

import math
from collections.abc import Sequence
from typing import Any

from lightning import LightningDataModule
from torch.utils.data import DataLoader

from fgeo_parser.errors import InputError
from fgeo_parser.training.examples.batches import Batch, Batches, Sampling
from fgeo_parser.training.examples.curriculum import Curriculum, CurriculumBatches
from fgeo_parser.training.examples.detector.examples import DetectorExamples
from fgeo_parser.training.examples.encoders import Encoder
from fgeo_parser.training.networks.captioner import Captioner


class ParserData(LightningDataModule):
    """Serves a whole run as one Lightning epoch, so that it can resume at any optimiser step.

    A validation batch is just a number below `validation_batches`; the Lightning module knows its problems.
    """

    def __init__(
        self, encoder: Encoder | DetectorExamples, sampling: Sampling, validation_batches: int, workers: int = 0
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.sampling = sampling
        self.validation_batches = validation_batches
        self.workers = workers
        self._first_step = 0

    def batches(self, rank: int = 0, ranks: int = 1) -> Batches | CurriculumBatches:
        return Batches(len(self.encoder), self.encoder.encode, self.encoder.stack, self.sampling, rank, ranks)

    def train_dataloader(self) -> DataLoader[Any]:
        assert self.trainer is not None
        each = self.trainer.accumulate_grad_batches
        return DataLoader(
            self.batches(self.trainer.global_rank, self.trainer.world_size),
            batch_size=None,
            sampler=_Remaining(self._first_step * each, self.trainer.max_steps * each),
            num_workers=self.workers,
            pin_memory=self.trainer.strategy.root_device.type == "cuda",
        )

    def val_dataloader(self) -> Sequence[int]:
        assert self.trainer is not None
        # Every rank takes as many batches, so a few are parsed twice. Predictions are kept by problem id.
        rank, ranks, count = self.trainer.global_rank, self.trainer.world_size, self.validation_batches
        return [(rank + turn * ranks) % count for turn in range(math.ceil(count / ranks))]

    def on_before_batch_transfer(self, batch: Any, dataloader_idx: int) -> Any:
        if isinstance(batch, InputError):
            raise batch
        return batch

    def on_after_batch_transfer(self, batch: Any, dataloader_idx: int) -> Any:
        replays = isinstance(batch, Batch) and isinstance(self.encoder, DetectorExamples)
        return self.encoder.replay.extended(batch) if replays else batch  # type: ignore[union-attr]

    def state_dict(self) -> dict[str, Any]:
        assert self.trainer is not None
        return {"step": self.trainer.global_step}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._first_step = state_dict["step"]


class CurriculumData(ParserData):
    """Trains on fresh figures in place of the encoder's."""

    def __init__(self, curriculum: Curriculum, model: Captioner, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._curriculum, self._model = curriculum, model

    def batches(self, rank: int = 0, ranks: int = 1) -> CurriculumBatches:
        return CurriculumBatches(self._curriculum, self._model, self.sampling, rank)


class _Remaining:
    """The numbers of the batches still to come. Lightning wants the length to count those already done too."""

    def __init__(self, first: int, total: int) -> None:
        self._numbers = range(first, total)

    def __iter__(self) -> Any:
        return iter(self._numbers)

    def __len__(self) -> int:
        return self._numbers.stop
