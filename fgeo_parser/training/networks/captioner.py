"""What the networks that read a picture have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.sequence_model import SequenceModel
from fgeo_parser.vision.picture import load_picture


def square_pixels(picture: Image.Image, size: int, fit: str = "white") -> Tensor:
    """Fit an RGB picture on a "white" or "grey" square: (3, size, size), uint8. To "stretch" it bends its angles."""
    scale = size / max(picture.size)
    width, height = (size if fit == "stretch" else max(1, round(side * scale)) for side in picture.size)
    square = Image.new("RGB", (size, size), (127, 127, 127) if fit == "grey" else "white")
    square.paste(
        picture.resize((width, height), Image.Resampling.BICUBIC),
        ((size - width) // 2, (size - height) // 2),
    )
    return torch.from_numpy(np.array(square)).permute(2, 0, 1)


class Captioner(SequenceModel):
    """A network that writes a picture's construction and image CDL as its caption."""

    pixel_mean: tuple[float, float, float]
    pixel_std: tuple[float, float, float]
    patches_a_side = 0  # of a model that takes the curriculum's hints
    fit = "white"  # see `square_pixels`

    def __init__(
        self, tokenizer: GeoTokenizer, architecture: dict[str, Any], max_target_tokens: int, image_size: int
    ) -> None:
        super().__init__(tokenizer, architecture, max_target_tokens)
        self.image_size = image_size

    def settings(self) -> dict[str, Any]:
        return {**super().settings(), "image_size": self.image_size}

    @torch.no_grad()
    def generate(self, pictures: Sequence[Image.Image], beams: int = 1, best: int = 1) -> list[list[Generation]]:
        """Write the `best` likeliest captions for each picture, all in one batch."""
        if not pictures:
            return []
        pixels = [square_pixels(load_picture(picture), self.image_size, self.fit) for picture in pictures]
        return self._caption(torch.stack(pixels).to(self.device), beams, best)

    @abstractmethod
    def _caption(self, pixels: Tensor, beams: int, best: int) -> list[list[Generation]]: ...

    def _normalise(self, pixels: Tensor) -> Tensor:
        mean, std = torch.tensor([self.pixel_mean, self.pixel_std], device=pixels.device)
        return (pixels / 255 - mean[:, None, None]) / std[:, None, None]
