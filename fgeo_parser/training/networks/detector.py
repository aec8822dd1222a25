"""The network of the grounded parser. It draws maps of strokes and spots, then looks closely at each spot."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fgeo_parser.training.networks.network import Network, Trace
from fgeo_parser.vision.detect import FIRST_NAME, UNIT
from fgeo_parser.vision.detections import MAPS, NAMES, PATCH, STROKE_MAPS, Spot

_NAME_COUNT = sum(map(len, NAMES.values()))


def spot_row(spot: Spot) -> list[float]:
    """A named spot as a training target: 1 + its name's number, x, y, its reach's x and y, and its size."""
    size = spot.size if spot.kind == "mark" else spot.size / UNIT
    name = 1.0 + FIRST_NAME[spot.kind] + NAMES[spot.kind].index(spot.name)
    return [name, *map(float, (spot.at.real, spot.at.imag, spot.reach.real / UNIT, spot.reach.imag / UNIT, size))]


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, kernel: int = 3) -> nn.Module:
    kernel += stride - 1  # an even kernel keeps each cell over the middle of its pixels
    padding = dilation * (kernel - stride) // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


class Detector(Network):
    """A U-Net whose `widths` are the channels at 1/2, 1/4, 1/8 and 1/16 of the picture's size."""

    family = "detector"

    def __init__(self, architecture: dict[str, Any]) -> None:
        super().__init__()
        self.architecture = architecture
        half, quarter, eighth, last = architecture["widths"]
        close, hidden = architecture["patch_width"], architecture["hidden_size"]
        self._around = quarter + eighth
        self.down = nn.ModuleList(
            [
                _layer(3, half, 2),
                nn.Sequential(_layer(half, quarter, 2), _Residual(_layer(quarter, quarter))),
                nn.Sequential(_layer(quarter, eighth, 2, kernel=1), *[_Residual(_layer(eighth, eighth)) for _ in "12"]),
                nn.Sequential(
                    _layer(eighth, last, 2, kernel=1), *[_Residual(_layer(last, last, 1, d)) for d in (1, 2)]
                ),
            ]
        )
        self.narrow = nn.ModuleList([nn.Conv2d(last, eighth, 1), nn.Conv2d(eighth, quarter, 1)])
        self.up = nn.ModuleList(
            [_Residual(_layer(eighth, eighth)), nn.Sequential(*[_Residual(_layer(quarter, quarter)) for _ in "12"])]
        )
        self.spread = nn.ConvTranspose2d(quarter, half, 2, 2)
        self.draw = nn.Conv2d(half, 16, 3, padding=1)  # 16 channels run faster than the fewer that are used
        self.look = nn.Sequential(
            _layer(3, close // 2, 2),
            _layer(close // 2, close, 2),
            _Residual(_layer(close, close)),
            _layer(close, 2 * close, 2, kernel=1),
            nn.Flatten(),
        )
        self.describe = nn.Sequential(
            nn.Linear(2 * close * (PATCH // 8) ** 2 + self._around, hidden),
            nn.LayerNorm(hidden),
            nn.ReLU(),
            nn.Linear(hidden, _NAME_COUNT + 3),
        )
        with torch.no_grad():  # nearly every cell is blank
            self.draw.weight.mul_(0.1)
            self.draw.get_parameter("bias").fill_(-4.0)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def settings(self) -> dict[str, Any]:
        return {"architecture": self.architecture}

    def forward(self, inputs: tuple[Tensor, ...], targets: Tensor) -> Tensor:
        """The summed loss. `targets` are the `spot_row`s of the pictures.

        `inputs` are (batch, side, side, 3) pixels, their `Truth.maps`, and loose patches with their `spot_row`s.
        """
        pixels, truth, known, cards, card_rows = inputs
        ink, context, logits = self._survey(pixels)
        logits, truth = logits.float(), truth / 255
        # Cells that are right already, which is nearly all, count for little.
        weights = ((logits.detach().sigmoid() - truth).abs() + 0.1) * known
        weights[:, : len(STROKE_MAPS)] *= 0.35
        loss = functional.binary_cross_entropy_with_logits(logits, truth, weights, reduction="sum")
        pictures, places = targets[..., 0].nonzero(as_tuple=True)
        rows = targets[pictures, places]
        patches, around = _cut(ink, context, pictures, rows[:, 1:3] + 0.6 * torch.randn_like(rows[:, 1:3]))
        around = functional.pad(around, (0, 0, 0, cards.shape[0] * cards.shape[1]))  # cards have no surroundings
        names, shapes = self._inspect(torch.cat([patches, _ink(cards.flatten(0, 1))]), around)
        rows = torch.cat([rows, card_rows.flatten(0, 1)])
        loss += 1.5 * functional.cross_entropy(names, rows[:, 0].long() - 1, reduction="sum", label_smoothing=0.01)
        return loss + functional.smooth_l1_loss(shapes, rows[:, 3:], reduction="sum", beta=0.1)

    @torch.inference_mode()
    def survey(self, pixels: np.ndarray) -> list[np.ndarray]:
        return [each.float().contiguous().cpu().numpy() for each in self._survey_one(self.tensor(pixels))]

    @torch.inference_mode()
    def inspect(self, patches: np.ndarray, around: np.ndarray | None = None) -> list[np.ndarray]:
        around = np.zeros((len(patches), self._around), np.float32) if around is None else around
        return [each.cpu().numpy() for each in self._inspect_pixels(self.tensor(patches), self.tensor(around))]

    def traces(self) -> dict[str, Trace]:
        pixels, patches = (torch.zeros(size, dtype=torch.uint8) for size in ((32, 48, 3), (2, PATCH, PATCH, 3)))
        spots = {"patches": (patches, (0,)), "around": (torch.zeros(2, self._around), (0,))}
        return {
            "survey": Trace(self._survey_one, {"pixels": (pixels, (0, 1))}),
            "inspect": Trace(self._inspect_pixels, spots),
        }

    def _survey_one(self, pixels: Tensor) -> tuple[Tensor, ...]:
        _, context, logits = self._survey(pixels[None])
        return tuple(each.squeeze(0) for each in (logits.float().sigmoid(), *context))

    def _inspect_pixels(self, patches: Tensor, around: Tensor) -> tuple[Tensor, Tensor]:
        return self._inspect(_ink(patches), around)

    def _survey(self, pixels: Tensor) -> tuple[Tensor, list[Tensor], Tensor]:
        """The ink, the features at 1/8 and 1/4 of the size, and the maps' logits."""
        levels = [_ink(pixels)]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        context = [levels[4]]
        for narrow, stage, skip in zip(self.narrow, self.up, (levels[3], levels[2]), strict=True):
            context.append(stage(skip + functional.interpolate(narrow(context[-1]), scale_factor=2)))
        logits = self.draw((self.spread(context[-1]) + levels[1]).relu_())
        return levels[0], context[1:], logits[:, : len(MAPS)]

    def _inspect(self, patches: Tensor, around: Tensor) -> tuple[Tensor, Tensor]:
        """Each patch's scores for all names, and its reach and size."""
        close = self.look(patches.contiguous(memory_format=torch.channels_last))
        names, shapes = self.describe(torch.cat([close, around], 1)).float().split(_NAME_COUNT, 1)
        return names, shapes


def _ink(pixels: Tensor) -> Tensor:
    return 1 - pixels.permute(0, 3, 1, 2).float() / 255


def _cut(ink: Tensor, context: list[Tensor], pictures: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
    """The patch at each place, and the features there."""
    corner = torch.tensor(ink.shape[:1:-1], device=ink.device) - 1
    x, y = places.round().long().clamp(torch.zeros_like(corner), corner).unbind(1)
    padded = functional.pad(ink.permute(0, 2, 3, 1), (0, 0, *[PATCH // 2] * 4))
    around = [level[pictures, :, y // step, x // step] for level, step in zip(context, (8, 4), strict=True)]
    return padded.unfold(1, PATCH, 1).unfold(2, PATCH, 1)[pictures, y, x], torch.cat(around, 1)
