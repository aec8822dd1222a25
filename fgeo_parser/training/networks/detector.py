"""The network of the grounded parser. It draws maps of strokes and keypoints, then looks closely at each keypoint."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fgeo_parser.training.examples.detector.targets import FULL, UNKNOWN
from fgeo_parser.training.networks.network import Network, Trace
from fgeo_parser.vision.detections import KEYPOINT_MAPS, LETTER_HEIGHT, PATCH
from fgeo_parser.vision.outputs import UNIT, Outputs

_PATCHES = 14  # drawn for each picture. A fixed number keeps the shapes the same, which a GPU needs for speed.
_SECOND_LOOKS = 8  # of those, how many are also shown as `vision.scale` cuts them: upright, to scale and alone
_MARK_ODDS = 2.0  # of being drawn, against a character's
_NAME_WEIGHT = 3.0
_MAP_WEIGHTS = {"shading": 0.01, "dimension": 0.15, "leader": 0.15} | dict.fromkeys(KEYPOINT_MAPS, 1.0)
_STROKE_WEIGHT = 0.35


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

    def __init__(self, architecture: dict[str, Any], outputs: dict[str, Any] | None = None) -> None:
        super().__init__()
        self.architecture, self.outputs = architecture, Outputs.from_json(outputs)
        dilations = architecture.get("dilations", (1, 2))
        half, quarter, eighth, last = architecture["widths"]
        close, hidden = architecture["patch_width"], architecture["hidden_size"]
        self._around = quarter + eighth
        self.down = nn.ModuleList(
            [
                _layer(3, half, 2),
                nn.Sequential(_layer(half, quarter, 2), _Residual(_layer(quarter, quarter))),
                nn.Sequential(_layer(quarter, eighth, 2, kernel=1), *[_Residual(_layer(eighth, eighth)) for _ in "12"]),
                nn.Sequential(
                    _layer(eighth, last, 2, kernel=1), *[_Residual(_layer(last, last, 1, d)) for d in dilations]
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
            nn.Linear(hidden, len(self.outputs.numbers) + self.outputs.measures),
        )
        with torch.no_grad():  # nearly every cell is blank
            self.draw.weight.mul_(0.1)
            self.draw.get_parameter("bias").fill_(-4.0)
        weights = torch.tensor([_MAP_WEIGHTS.get(name, _STROKE_WEIGHT) for name in self.outputs.maps])
        self._map_weights: Tensor
        self.register_buffer("_map_weights", weights[:, None, None], persistent=False)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def settings(self) -> dict[str, Any]:
        return {"architecture": self.architecture, "outputs": self.outputs.to_json()}

    def with_outputs(self, outputs: Outputs) -> "Detector":
        """A copy that gives other maps and names. It keeps what it has learnt of those that it gave before."""
        copy, old = Detector(self.architecture, outputs.to_json()), self.outputs
        state, fresh = self.state_dict(), copy.state_dict()
        scores = ([*each.numbers, *range(each.measures)] for each in (old, outputs))
        for layer, before, after in (("draw", old.maps, outputs.maps), ("describe.3", *scores)):
            for name in (f"{layer}.weight", f"{layer}.bias"):
                for row, output in enumerate(after):
                    if output in before:
                        fresh[name][row] = state[name][before.index(output)]
                state[name] = fresh[name]
        copy.load_state_dict(state)
        return copy

    def forward(self, inputs: tuple[Tensor, ...], targets: Tensor) -> Tensor:
        """The summed loss. `inputs` are (batch, side, side, 3) pixels and their maps; `targets` are `keypoint_row`s."""
        pixels, maps = inputs
        ink, context, logits = self._survey(pixels)
        logits, wanted = logits.to(torch.float32, memory_format=torch.contiguous_format), maps / FULL
        # Cells that are right already, which is nearly all, count for little.
        weights = ((logits.detach().sigmoid() - wanted).abs() + 0.1) * (maps != UNKNOWN) * self._map_weights
        loss = functional.binary_cross_entropy_with_logits(logits, wanted, weights, reduction="sum")
        return loss + self._naming_loss(ink, context, targets)

    def _naming_loss(self, ink: Tensor, context: list[Tensor], targets: Tensor) -> Tensor:
        first_mark = 1 + self.outputs.scores_of("mark").start
        numbers = targets[..., 0].flatten()
        odds = (numbers > 0) * torch.where(numbers >= first_mark, _MARK_ODDS, 1.0) + 1e-9
        drawn = torch.multinomial(odds, _PATCHES * len(targets), replacement=True)
        pictures, rows = drawn // targets.shape[1], targets.flatten(0, 1)[drawn]
        places = rows[:, 1:3] + 0.6 * torch.randn_like(rows[:, 1:3])
        padded = functional.pad(ink, [PATCH] * 4)
        again = slice(_SECOND_LOOKS * len(targets))
        sizes = torch.where(rows[again, 0] >= first_mark, LETTER_HEIGHT, rows[again, 5] * UNIT)
        patches = [
            _cut(padded, pictures, places),
            _cut_upright(padded, pictures[again], places[again], sizes, rows[again, 6]),
        ]
        around = functional.pad(_features_at(context, pictures, places), (0, 0, 0, again.stop))
        names, measures = self._inspect(torch.cat(patches), around)
        wanted = torch.cat([rows[:, 0], rows[again, 0]]).long() - 1
        loss = functional.cross_entropy(names, wanted, reduction="sum", ignore_index=-1, label_smoothing=0.01)
        misses = functional.smooth_l1_loss(
            measures[: len(rows)], rows[:, 3:][:, : measures.shape[1]], reduction="sum", beta=0.1
        )
        return _NAME_WEIGHT * loss + 2 * misses

    @torch.inference_mode()
    def survey(self, pixels: np.ndarray) -> list[np.ndarray]:
        return [each.float().contiguous().cpu().numpy() for each in self._survey_one(self.tensor(pixels))]

    @torch.inference_mode()
    def inspect(self, patches: np.ndarray, around: np.ndarray | None = None) -> list[np.ndarray]:
        around = np.zeros((len(patches), self._around), np.float32) if around is None else around
        return [each.cpu().numpy() for each in self._inspect_pixels(self.tensor(patches), self.tensor(around))]

    def traces(self) -> dict[str, Trace]:
        pixels, patches = (torch.zeros(size, dtype=torch.uint8) for size in ((32, 48, 3), (2, PATCH, PATCH, 3)))
        around = torch.zeros(2, self._around)
        return {
            "survey": Trace(self._survey_one, {"pixels": (pixels, (0, 1))}),
            "inspect": Trace(self._inspect_pixels, {"patches": (patches, (0,)), "around": (around, (0,))}),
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
        return levels[0], context[1:], logits[:, : len(self.outputs.maps)]

    def _inspect(self, patches: Tensor, around: Tensor) -> tuple[Tensor, Tensor]:
        """Each patch's scores for all names, and its measures."""
        close = self.look(patches.contiguous(memory_format=torch.channels_last))
        scores = self.describe(torch.cat([close, around], 1)).float()
        names, measures = scores.split(len(self.outputs.numbers), 1)
        return names, measures


def _ink(pixels: Tensor) -> Tensor:
    return 1 - pixels.permute(0, 3, 1, 2).float() / 255


def _cut(padded: Tensor, pictures: Tensor, places: Tensor) -> Tensor:
    """The patch at each place of pictures that have a margin of `PATCH`."""
    x, y = (places.round().long() + PATCH // 2).unbind(1)
    return padded.permute(0, 2, 3, 1).unfold(1, PATCH, 1).unfold(2, PATCH, 1)[pictures, y, x]


def _cut_upright(padded: Tensor, pictures: Tensor, places: Tensor, sizes: Tensor, tilts: Tensor) -> Tensor:
    """As `_cut`, but turned back and brought to the usual size, give or take what is misjudged."""
    count, _, height, width = padded.shape
    spans = (sizes / LETTER_HEIGHT).clamp(0.6, 1.9) * 2 ** (0.4 * torch.rand_like(sizes) - 0.2)
    angles = tilts + torch.randn_like(tilts) * torch.where(tilts.abs() > 0.2, 0.15, 0.02)
    cos, sin = ((spans * part)[:, None, None] for part in (angles.cos(), angles.sin()))
    across = torch.arange(PATCH, device=padded.device) - (PATCH - 1) / 2
    down = across[:, None]
    x = places[:, 0, None, None] + PATCH + cos * across - sin * down
    y = (places[:, 1] + pictures * height)[:, None, None] + PATCH + sin * across + cos * down
    grid = torch.stack([2 * x / width - 1, 2 * y / (count * height) - 1], -1)
    column = padded.transpose(0, 1).reshape(1, 3, count * height, width)  # the pictures, one above another
    patches = functional.grid_sample(column, grid.view(1, -1, PATCH, 2), "bicubic", align_corners=False)
    return patches.view(3, -1, PATCH, PATCH).transpose(0, 1).clamp(0, 1)


def _features_at(context: list[Tensor], pictures: Tensor, places: Tensor) -> Tensor:
    cells = [
        (places.round().long() // step).clamp(0, level.shape[-1] - 1)
        for level, step in zip(context, (8, 4), strict=True)
    ]
    return torch.cat([level[pictures, :, at[:, 1], at[:, 0]] for level, at in zip(context, cells, strict=True)], 1)
