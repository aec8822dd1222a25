"""Turning drawn examples into a model's tokens and pixels."""

import random
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path
from fgeo_parser.runtime.source_tokenizer import encode_source
from fgeo_parser.training.examples.batches import Encoded
from fgeo_parser.training.examples.examples import Examples
from fgeo_parser.training.networks.captioner import Captioner, square_pixels
from fgeo_parser.training.networks.sequence_model import SequenceModel
from fgeo_parser.training.networks.text_model import TextModel
from fgeo_parser.vision.picture import load_picture

_PICTURE_CACHE_BYTES = 2**29  # in each loader worker
_LARGE = 3  # times the side that the model sees


class Encoder(ABC):
    """Encodes the examples that fit the model. `left_out` says why each of the others does not; none is ever cut."""

    def __init__(self, examples: Examples, model: SequenceModel) -> None:
        self._examples = examples
        self._tokenizer = model.tokenizer
        self._limit = model.max_target_tokens
        self._kept: list[tuple[int, Encoded]] = []
        self.left_out: dict[int, str] = {}
        for index in range(len(examples)):
            try:
                self._kept.append((index, self._encode(*examples.draw(index, None))))
            except InputError as error:
                self.left_out[index] = str(error)

    def __len__(self) -> int:
        return len(self._kept)

    def encode(self, position: int, rng: random.Random | None) -> Encoded:
        index, plain = self._kept[position]
        if rng is None:
            return plain
        source, target = self._examples.draw(index, rng)
        try:
            return self._encode(source, target)
        except InputError:  # this variation does not fit, though the original does
            return plain

    def _target(self, target: str) -> list[int]:
        ids = self._tokenizer.encode(target)
        if len(ids) > self._limit:
            raise InputError(f"Its target has {len(ids)} tokens, and data.max_target_tokens is {self._limit}.")
        return ids

    @abstractmethod
    def _encode(self, source: Any, target: str) -> Encoded: ...

    @abstractmethod
    def stack(self, sources: list[Any]) -> Tensor: ...


class TextEncoder(Encoder):
    def __init__(self, examples: Examples, model: TextModel) -> None:
        self._source_tokenizer = model.source_tokenizer
        super().__init__(examples, model)

    def _encode(self, source: str, target: str) -> Encoded:
        source_ids, target_ids = encode_source(self._source_tokenizer, source), self._target(target)
        return Encoded(source_ids, target_ids, len(source_ids) + len(target_ids))

    def stack(self, sources: list[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(ids) for ids in sources], batch_first=True)


class PictureEncoder(Encoder):
    """A large picture takes far longer to load than a step does, so it is kept in `folder` once it is shrunk."""

    def __init__(self, examples: Examples, model: Captioner, folder: Path | None = None) -> None:
        self._size, self._fit, self._folder = model.image_size, model.fit, folder
        self._cache: dict[Path, Tensor] = {}
        super().__init__(examples, model)

    def _encode(self, source: Path, target: str) -> Encoded:
        ids = self._target(target)
        return Encoded(source, ids, len(ids))

    def stack(self, sources: list[Path]) -> Tensor:
        return torch.stack([self._pixels(path) for path in sources])

    def _pixels(self, path: Path) -> Tensor:
        if path in self._cache:
            return self._cache[path]
        shrunk = self._folder / f"{path.name}.png" if self._folder else None
        picture = load_picture(shrunk if shrunk and shrunk.exists() else path)
        pixels = square_pixels(picture, self._size, self._fit)
        if shrunk and max(picture.size) > _LARGE * self._size:
            with atomic_path(shrunk) as temporary:
                Image.fromarray(pixels.permute(1, 2, 0).numpy()).save(temporary, compress_level=1)
        if len(self._cache) * pixels.nbytes < _PICTURE_CACHE_BYTES:
            self._cache[path] = pixels
        return pixels
