"""The paper's baseline captioner: a convolutional network and an LSTM."""

from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.beam_search import best_outputs
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.captioner import Captioner
from fgeo_parser.training.networks.pretrained import fetching


class ResNetLSTM(Captioner):
    """The picture's mean feature starts the LSTM, whose outputs then attend to the feature map.

    `architecture` holds "backbone" (a convolutional network of timm), "width", "layers" and "dropout".
    """

    family = "resnet_lstm"
    pixel_mean = (0.485, 0.456, 0.406)  # ImageNet's
    pixel_std = (0.229, 0.224, 0.225)

    def __init__(
        self, tokenizer: GeoTokenizer, architecture: dict[str, Any], max_target_tokens: int, image_size: int
    ) -> None:
        super().__init__(tokenizer, architecture, max_target_tokens, image_size)
        backbone, width, layers = architecture["backbone"], architecture["width"], architecture["layers"]
        if not timm.is_model(backbone):  # timm would also take a hub address here, and fetch it
            raise InputError(f"timm has no network called {backbone!r}.")
        network: Any = timm.create_model(backbone, num_classes=0)
        with torch.no_grad():
            features = network.eval().forward_features(torch.zeros(1, 3, image_size, image_size))
        self.backbone = network.train()
        self.project = nn.Sequential(nn.Linear(features.shape[1], width), nn.LayerNorm(width))
        self.positions = nn.Parameter(0.2 * torch.randn(features[0, 0].numel(), width))
        self.start = nn.Linear(width, 2 * layers * width)
        self.embedding = nn.Embedding(len(tokenizer), width)
        self.lstm = nn.LSTM(width, width, layers, batch_first=True)
        self.query = nn.Linear(width, width)
        self.head = nn.Sequential(
            nn.Linear(2 * width, width),
            nn.GELU(),
            nn.Dropout(architecture["dropout"]),
            nn.Linear(width, len(tokenizer)),
        )

    def load_backbone(self, name: str) -> None:
        """Take the backbone's weights from timm's pretrained model of that name."""
        backbone = self.architecture["backbone"]
        if name.partition(".")[0] != backbone or name not in timm.list_pretrained():
            raise InputError(f"timm has no weights called {name!r} for the backbone {backbone}.")
        with fetching(name):
            self.backbone.load_state_dict(timm.create_model(name, pretrained=True, num_classes=0).state_dict())

    def logits(self, inputs: Tensor, previous: Tensor) -> Tensor:
        return self._decode(previous, *self._encode(inputs))[0]

    def enable_gradient_checkpointing(self) -> None:
        self.backbone.set_grad_checkpointing()

    def _encode(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """Return the features (batch, cells, width) and the first state (batch, 2, layers, width)."""
        features = self.project(self.backbone.forward_features(self._normalise(pixels)).flatten(2).transpose(1, 2))
        state = self.start(features.mean(1)).tanh().view(len(pixels), 2, self.lstm.num_layers, -1)
        return features + self.positions, state

    def _decode(self, tokens: Tensor, features: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        embedded = self.embedding(tokens)
        with torch.autocast(tokens.device.type, enabled=False):  # the LSTM kernels lack bfloat16 on many devices
            hidden, cell = state.to(embedded.dtype).permute(1, 2, 0, 3).contiguous()
            outputs, (hidden, cell) = self.lstm(embedded, (hidden, cell))
        # A picture's beams are further queries of its one feature map.
        queries = self.query(outputs).view(len(features), -1, outputs.shape[-1])
        seen = nn.functional.scaled_dot_product_attention(queries, features, features).reshape(outputs.shape)
        return self.head(torch.cat([outputs, seen], -1)), torch.stack([hidden, cell]).permute(2, 0, 1, 3)

    def _caption(self, pixels: Tensor, beams: int, best: int) -> list[list[Generation]]:
        features, state = self._encode(pixels)

        def step(tokens: np.ndarray, rows: np.ndarray) -> np.ndarray:
            nonlocal state
            logits, state = self._decode(self.tensor(tokens)[:, None], features, state[self.tensor(rows)])
            return logits[:, 0].float().log_softmax(-1).cpu().numpy()

        return best_outputs(step, len(pixels), beams, best, self.max_target_tokens, self.tokenizer)
