"""The paper's captioner: BLIP's vision transformer and text decoder, writing CDL."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import BlipConfig, BlipForConditionalGeneration

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.captioner import Captioner
from fgeo_parser.training.networks.drawings import PAPER, ConvolutionalStem, hint_loss, start_as_waves
from fgeo_parser.training.networks.pretrained import embed_by_spelling, fetching

_SIZE_KEYS = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")
_IMAGENET_MEAN, _IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class BlipCaptioner(Captioner):
    """`architecture` holds `BlipVisionConfig`'s arguments as "vision", `BlipTextConfig`'s as "text".

    Its "for_drawings" suits a model with random weights to line drawings, and "stem" lists the widths of a
    convolutional patch embedding. "pixel_statistics" is "clip" or "imagenet".
    """

    family = "blip"
    pixel_mean = (0.48145466, 0.4578275, 0.40821073)  # CLIP's, which BLIP was trained with
    pixel_std = (0.26862954, 0.26130258, 0.27577711)

    def __init__(
        self, tokenizer: GeoTokenizer, architecture: dict[str, Any], max_target_tokens: int, image_size: int
    ) -> None:
        super().__init__(tokenizer, architecture, max_target_tokens, image_size)
        patch = architecture["vision"]["patch_size"]
        if image_size % patch:
            raise InputError(f"The image size {image_size} is no multiple of the {patch}-px patch.")
        # The library's default scale for the vision weights, 1e-10, cannot be trained from.
        vision = {"initializer_range": 0.02, **architecture["vision"], "image_size": image_size}
        text = {
            **architecture["text"],
            "vocab_size": len(tokenizer),
            "max_position_embeddings": max_target_tokens,
            "bos_token_id": tokenizer.bos_id,
            "eos_token_id": tokenizer.eos_id,
            "sep_token_id": tokenizer.eos_id,
            "pad_token_id": tokenizer.pad_id,
        }
        self.blip: Any = BlipForConditionalGeneration(BlipConfig(vision_config=vision, text_config=text))
        if vision["hidden_size"] == text["hidden_size"]:  # patches are then comparable with tokens
            self.patches_a_side = image_size // patch
        embeddings = self.blip.vision_model.embeddings
        if architecture.get("pixel_statistics") == "imagenet":
            self.pixel_mean, self.pixel_std = _IMAGENET_MEAN, _IMAGENET_STD
        if architecture.get("for_drawings"):
            self.pixel_mean = PAPER
            start_as_waves(embeddings.position_embedding[0, 1:])
        if architecture.get("stem"):
            embeddings.add_module(
                "patch_embedding", ConvolutionalStem(architecture["stem"], patch, vision["hidden_size"])
            )

    def regularise(self, dropout: float, stochastic_depth: float) -> None:
        """Dropout is the decoder's. The chance that a branch of the encoder is skipped rises to `stochastic_depth`."""
        for module in self.blip.text_decoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        layers = self.blip.vision_model.encoder.layers
        for depth, layer in enumerate(layers):
            if chance := stochastic_depth * depth / max(1, len(layers) - 1):
                for branch in (layer.self_attn, layer.mlp):
                    branch.register_forward_hook(partial(_skip_branch, chance))

    @classmethod
    def from_pretrained(
        cls, name: str, tokenizer: GeoTokenizer, max_target_tokens: int, image_size: int, pixel_statistics: str = "clip"
    ) -> "BlipCaptioner":
        """Start from a published BLIP, with its position embeddings resized to `image_size`."""
        from transformers import AutoTokenizer

        with fetching(name):
            published: Any = BlipForConditionalGeneration.from_pretrained(name, dtype=torch.float32)
            original = AutoTokenizer.from_pretrained(name).backend_tokenizer
        vision, text = published.config.vision_config, published.config.text_config
        architecture = {
            "vision": {key: getattr(vision, key) for key in (*_SIZE_KEYS, "patch_size")},
            "text": {key: getattr(text, key) for key in _SIZE_KEYS},
            "pixel_statistics": pixel_statistics,
        }
        model = cls(tokenizer, architecture, max_target_tokens, image_size)

        state, fresh = published.state_dict(), model.blip.state_dict()
        patches = torch.empty(1, (image_size // vision.patch_size) ** 2 + 1, vision.hidden_size)
        state["vision_model.embeddings.position_embedding"] = (
            published.vision_model.embeddings.interpolate_pos_encoding(patches, image_size, image_size)
        )
        key = "text_decoder.bert.embeddings.position_embeddings.weight"
        state[key] = torch.cat([state[key][:max_target_tokens], fresh[key][len(state[key]) :]])
        key, head = "text_decoder.bert.embeddings.word_embeddings.weight", "text_decoder.cls.predictions"
        words = embed_by_spelling(tokenizer.vocabulary, original, state[key])
        words[tokenizer.bos_id] = state[key][text.bos_token_id]
        words[tokenizer.eos_id] = state[key][text.sep_token_id]
        state[key] = state[f"{head}.decoder.weight"] = words
        state[f"{head}.bias"] = state[f"{head}.decoder.bias"] = torch.zeros(len(tokenizer))
        model.blip.load_state_dict(state)
        return model

    def forward(self, inputs: Tensor, targets: Tensor, hints: Tensor | None = None) -> Tensor:
        seen = self._encode(inputs)
        loss = self._summed_loss(self._decode(seen, self._previous(targets)), targets)
        if hints is None:
            return loss
        letters = seen[:, 1:] @ self.blip.text_decoder.get_input_embeddings().weight.T
        return loss + (targets != self.tokenizer.pad_id).sum() * hint_loss(letters, hints, self.tokenizer.eos_id)

    def logits(self, inputs: Tensor, previous: Tensor) -> Tensor:
        return self._decode(self._encode(inputs), previous)

    def _decode(self, seen: Tensor, previous: Tensor) -> Tensor:
        # Padding follows the last token, so the causal mask hides it.
        mask = torch.ones_like(previous)
        return self.blip.text_decoder(previous, mask, encoder_hidden_states=seen, use_cache=False).logits

    def enable_gradient_checkpointing(self) -> None:
        self._recompute_activations(self.blip)

    def _encode(self, pixels: Tensor) -> Tensor:
        return self.blip.vision_model(pixel_values=self._normalise(pixels)).last_hidden_state

    def _caption(self, pixels: Tensor, beams: int, best: int) -> list[list[Generation]]:
        start = torch.full((len(pixels), 1), self.tokenizer.bos_id, device=pixels.device)
        return self._search(
            self.blip.text_decoder,
            beams,
            best,
            input_ids=start,
            attention_mask=torch.ones_like(start),
            encoder_hidden_states=self._encode(pixels),
        )


def _skip_branch(chance: float, branch: nn.Module, _: Any, output: Any) -> Any:
    """Zero a residual branch for some of the pictures, and scale it up for the rest."""
    states = output[0] if isinstance(output, tuple) else output  # attention returns its weights too
    kept = states * nn.functional.dropout(states.new_ones(len(states), 1, 1), chance, branch.training)
    return (kept, *output[1:]) if isinstance(output, tuple) else kept
