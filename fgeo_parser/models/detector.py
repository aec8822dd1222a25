"""The network of the grounded parser. It draws maps of strokes and spots, then looks closely at each spot."""

from itertools import accumulate
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fgeo_parser.models.network import Network
from fgeo_parser.vision.sighting import CELL, MAPS, NAMES, SPOT_MAPS, STROKE_MAPS, Sighting, Spot

_PATCH = 32  # pixels along each side of a close look
_UNIT = 8  # pixels in one unit of a predicted reach or size
_FIRST_NAME = dict(zip(NAMES, accumulate(map(len, NAMES.values()), initial=0), strict=False))
_NAME_COUNT = sum(map(len, NAMES.values()))
_LEAST_SCORE = 0.15
_MOST_SPOTS = 1500  # of each kind


def spot_row(spot: Spot) -> list[float]:
    """A named spot as a training target: 1 + its name's number, x, y, its reach's x and y, and its size."""
    size = spot.size / _UNIT if spot.kind == "glyph" else spot.size
    name = 1.0 + _FIRST_NAME[spot.kind] + NAMES[spot.kind].index(spot.name)
    return [name, *map(float, (spot.at.real, spot.at.imag, spot.reach.real / _UNIT, spot.reach.imag / _UNIT, size))]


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
            nn.Linear(2 * close * (_PATCH // 8) ** 2 + quarter + eighth, hidden),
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

    def forward(self, inputs: tuple[Tensor, Tensor, Tensor], targets: Tensor) -> Tensor:
        """The summed loss. `inputs` are (batch, side, side, 3) pixels and `Truth.maps`; `targets` are `spot_row`s."""
        pixels, truth, known = inputs
        ink, context, logits = self._survey(pixels)
        logits, truth = logits.float(), truth / 255
        # Cells that are right already, which is nearly all, count for little.
        weights = ((logits.detach().sigmoid() - truth).abs() + 0.1) * known
        weights[:, : len(STROKE_MAPS)] *= 0.35
        loss = functional.binary_cross_entropy_with_logits(logits, truth, weights, reduction="sum")
        pictures, places = targets[..., 0].nonzero(as_tuple=True)
        if len(pictures) > 1:
            rows = targets[pictures, places]
            names, shapes = self._inspect(ink, context, pictures, rows[:, 1:3] + 0.6 * torch.randn_like(rows[:, 1:3]))
            wanted = rows[:, 0].long() - 1
            loss += 2 * functional.cross_entropy(names, wanted, reduction="sum", label_smoothing=0.01)
            loss += functional.smooth_l1_loss(shapes, rows[:, 3:], reduction="sum", beta=0.1)
        return loss

    @torch.inference_mode()
    def see(self, pixels: np.ndarray) -> Sighting:
        """`pixels` are (height, width, 3), and both sides are multiples of 16."""
        ink, context, logits = self._survey(torch.from_numpy(pixels)[None].to(self.device))
        maps = logits[0].float().sigmoid().contiguous().cpu().numpy()
        spots = [spot for kind in SPOT_MAPS for spot in _peaks(maps[MAPS.index(kind)], kind)]
        if named := [spot for spot in spots if spot.kind in NAMES]:
            places = torch.tensor([(spot.at.real, spot.at.imag) for spot in named], device=ink.device)
            names, shapes = self._inspect(ink, context, torch.zeros_like(places[:, 0], dtype=torch.long), places)
            for spot, scores, (x, y, size) in zip(named, names.cpu(), shapes.tolist(), strict=True):
                choices, first = NAMES[spot.kind], _FIRST_NAME[spot.kind]
                odds, numbers = scores[first : first + len(choices)].softmax(0).topk(8)
                spot.odds = {choices[number]: odd for number, odd in zip(numbers.tolist(), odds.tolist(), strict=True)}
                spot.name, spot.reach = next(iter(spot.odds)), complex(x, y) * _UNIT
                spot.size = size * _UNIT if spot.kind == "glyph" else size
        return Sighting(maps[: len(STROKE_MAPS)], spots)

    def _survey(self, pixels: Tensor) -> tuple[Tensor, list[Tensor], Tensor]:
        """The ink, the features at 1/8 and 1/4 of the size, and the maps' logits."""
        levels = [1 - pixels.permute(0, 3, 1, 2) / 255]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        context = [levels[4]]
        for narrow, stage, skip in zip(self.narrow, self.up, (levels[3], levels[2]), strict=True):
            context.append(stage(skip + functional.interpolate(narrow(context[-1]), scale_factor=2)))
        logits = self.draw((self.spread(context[-1]) + levels[1]).relu_())
        return levels[0], context[1:], logits[:, : len(MAPS)]

    def _inspect(self, ink: Tensor, context: list[Tensor], pictures: Tensor, places: Tensor) -> tuple[Tensor, Tensor]:
        """Each spot's scores for all names, and its reach and size."""
        corner = torch.tensor(ink.shape[:1:-1], device=ink.device) - 1
        x, y = places.round().long().clamp(torch.zeros_like(corner), corner).unbind(1)
        padded = functional.pad(ink.permute(0, 2, 3, 1), (0, 0, *[_PATCH // 2] * 4))
        patches = padded.unfold(1, _PATCH, 1).unfold(2, _PATCH, 1)[pictures, y, x]
        around = [
            level.permute(0, 2, 3, 1)[pictures, y // step, x // step]
            for level, step in zip(context, (8, 4), strict=True)
        ]
        close = self.look(patches.contiguous(memory_format=torch.channels_last))
        return self.describe(torch.cat([close, *around], 1)).float().split(_NAME_COUNT, 1)  # type: ignore[return-value]


def _peaks(heat: np.ndarray, kind: str) -> list[Spot]:
    rows, columns = ((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _LEAST_SCORE)).nonzero()
    logs, spots = np.log(np.pad(heat, 1, mode="edge") + 1e-6), []
    for index in np.argsort(-heat[rows, columns])[:_MOST_SPOTS]:
        row, column = rows[index], columns[index]
        # The top of the parabola through three cells.
        x, y = (
            (after - before) / (4 * middle - 2 * before - 2 * after + 1e-6)
            for before, middle, after in (logs[row + 1, column : column + 3], logs[row : row + 3, column + 1])
        )
        spots.append(Spot(kind, CELL * complex(column + 0.5 + x, row + 0.5 + y), score=float(heat[row, column])))
    return spots
