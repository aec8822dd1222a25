"""What lets a vision transformer learn line drawings from random weights."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from fgeo_parser.errors import InputError

# Under a photograph's statistics blank paper is a large constant input. Its share of every patch's embedding grows
# until ink and position are lost, and the decoder learns to ignore the picture. So paper is made zero.
PAPER = (1.0, 1.0, 1.0)
_WAVE_FREQUENCY = 4  # radians across the picture, typically
_HINT_WEIGHT = 0.5  # beside the loss of one token of the caption


class ConvolutionalStem(nn.Sequential):
    """Takes the place of the linear patch embedding, which must learn each letter anew at each offset in a patch.

    Each of `widths` is a stage that halves the picture.
    """

    def __init__(self, widths: Sequence[int], patch_size: int, hidden_size: int) -> None:
        if 2 ** len(widths) != patch_size:
            raise InputError(f"A stem of {len(widths)} stages makes {2 ** len(widths)}-px patches, not {patch_size}.")
        layers: list[nn.Module] = []
        channels = 3
        for stage, width in enumerate(widths):
            for stride in (2, 1) if stage else (2,):  # the first stage has the most pixels
                layers += [nn.Conv2d(channels, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
                channels = width
        super().__init__(*layers, nn.Conv2d(channels, hidden_size, 1))

    @property
    def weight(self) -> Tensor:
        """`transformers` reads the input's type from it."""
        return next(self.parameters())

    def forward(self, pixels: Tensor) -> Tensor:
        return super().forward(pixels.contiguous(memory_format=torch.channels_last))


@torch.no_grad()
def start_as_waves(positions: Tensor) -> None:
    """Fill a table of position embeddings, (patches, width), with smooth waves that are as strong as ink."""
    side = torch.linspace(0, 1, math.isqrt(len(positions)))
    phases = torch.cartesian_prod(side, side) @ (_WAVE_FREQUENCY * torch.randn(2, positions.shape[1]))
    positions.copy_(torch.sin(phases + 2 * math.pi * torch.rand(positions.shape[1])))


def hint_loss(logits: Tensor, hints: Tensor, blank: int) -> Tensor:
    """Of naming each patch's letter from (batch, patches, vocabulary). The few letters weigh as much as the blanks."""
    losses = nn.functional.cross_entropy(logits.flatten(0, 1).float(), hints.flatten(), reduction="none")
    kinds = torch.stack([hints.flatten() == blank, hints.flatten() != blank])
    return _HINT_WEIGHT * ((losses * kinds).sum(1) / kinds.sum(1).clamp(min=1)).sum()
