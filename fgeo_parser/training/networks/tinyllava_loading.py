"""Starting a TinyLLaVA from published weights: a whole TinyLLaVA, or a SigLIP and a language model."""

import math
import re
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModelForCausalLM, SiglipVisionConfig, SiglipVisionModel
from transformers.initialization import no_init_weights
from transformers.utils import cached_file

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, read_text
from fgeo_parser.training.networks.pretrained import fetching
from fgeo_parser.training.networks.tinyllava import TinyLlava

_VISION_KEYS = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads", "patch_size")
# TinyLLaVA Factory's names for the three parts, and ours.
_PREFIXES = {
    r"vision_tower\._vision_tower\.(vision_model\.)?": "vision.",
    r"connector\._connector\.": "connector.",
    r"language_model\.": "language.",
}
FACTORY_TEMPLATE = (
    "A chat between a curious user and an artificial intelligence assistant. The assistant gives helpful, detailed, "
    "and polite answers to the user's questions. USER: <image>\n<instruction> ASSISTANT:"
)
_PAPERS_DECODING = {"max_target_tokens": 1024, "beams": 4}
_POSITIONS = "vision.embeddings.position_embedding.weight"


def published_tokenizer(name: str) -> tuple[Tokenizer, str]:
    """The language model's vocabulary and end token. No code of the publisher's is run."""
    from transformers import AutoTokenizer

    with fetching(name):
        config = _config(name)
        text = AutoConfig.for_model(**config.get("text_config", config))
        tokenizer = AutoTokenizer.from_pretrained(name, config=text, trust_remote_code=False)
    return tokenizer.backend_tokenizer, str(tokenizer.eos_token)


def load_tinyllava(name: str, vision_name: str | None, architecture: dict[str, Any], **settings: Any) -> TinyLlava:
    """`name` is a checkpoint of TinyLLaVA Factory, or a causal language model. That needs `vision_name`, a SigLIP,
    and gets a new connector. Their own shapes replace those in `architecture`.
    """
    with fetching(name):
        config = _config(name)
        whole = config.get("model_type") == "tinyllava"
        if whole == bool(vision_name):
            raise InputError(
                f"{name} has its own vision tower. Set model.pretrained_vision to null."
                if whole
                else f"{name} is a language model alone. Set model.pretrained_vision to a SigLIP."
            )
        state = _factory_state(name) if whole else _part_state("language", AutoModelForCausalLM, name)
    if vision_name:
        with fetching(vision_name):
            vision = SiglipVisionConfig.from_pretrained(vision_name)
            state |= _part_state("vision", SiglipVisionModel, vision_name)
    else:
        vision = SiglipVisionConfig(**config["vision_config"])
    shapes: dict[str, Any] = {
        "vision": {key: getattr(vision, key) for key in _VISION_KEYS},
        "text": config.get("text_config", config),
    }
    if whole:
        shapes |= _factory_picture_settings(config)
    with no_init_weights():
        model = TinyLlava(architecture=architecture | shapes, **settings)
    model.language.tie_weights()
    if not whole:
        for layer in model.connector:
            if isinstance(layer, nn.Linear):
                layer.reset_parameters()
        state |= model.connector.state_dict(prefix="connector.")

    wanted = model.state_dict()
    if _POSITIONS in state:
        state[_POSITIONS] = _resized(state[_POSITIONS].float(), math.isqrt(len(wanted[_POSITIONS])))
    if misfits := [key for key, tensor in wanted.items() if key not in state or state[key].shape != tensor.shape]:
        raise InputError(f"The weights of {name} do not fit the model, starting at {misfits[0]}.")
    model.load_state_dict({key: state[key] for key in wanted})
    return model


def load_factory_checkpoint(folder: Path) -> TinyLlava:
    """A Phi-2 model that TinyLLaVA Factory trained to write logic forms, asked as the Factory would ask it.

    Its question is in the folder's instruction.txt, or else is ours.
    """
    config, question = _config(str(folder)), folder / "instruction.txt"
    kinds = [config.get(part, {}).get("model_type") for part in ("text_config", "vision_config")]
    if kinds != ["phi", "siglip_vision_model"]:
        raise InputError(f"{folder} is a TinyLLaVA of {kinds[0]} and {kinds[1]}. Only Phi-2 with SigLIP can be read.")
    template = FACTORY_TEMPLATE.replace("<instruction>", read_text(question).strip()) if question.exists() else None
    architecture = {"merge": 1, "template": template or FACTORY_TEMPLATE, "answer_prefix": " "}
    backend, end_token = published_tokenizer(str(folder))
    size = SiglipVisionConfig(**config["vision_config"]).image_size
    settings = {"language_tokenizer": backend, "end_token": end_token, "image_size": size}
    return load_tinyllava(str(folder), None, architecture, **settings, **_PAPERS_DECODING).eval()


def _factory_picture_settings(config: dict[str, Any]) -> dict[str, Any]:
    """How the checkpoint saw its pictures. Where it does not say, these are the Factory's defaults."""
    return {
        "feature_layer": config.get("vision_feature_layer", -2),
        # "patch" drops the first token as if it were a class token, which SigLIP does not have.
        "skip_first_patch": config.get("vision_feature_select_strategy", "patch") == "patch",
        "fit": "grey" if config.get("image_aspect_ratio") == "pad" else "stretch",
    }


def _config(name: str) -> dict[str, Any]:
    path = cached_file(name, "config.json")
    if path is None:
        raise OSError("it has no config.json")
    return read_json(path)


def _part_state(part: str, kind: Any, name: str) -> dict[str, Tensor]:
    return kind.from_pretrained(name, dtype=torch.float32, trust_remote_code=False).state_dict(prefix=f"{part}.")


def _factory_state(name: str) -> dict[str, Tensor]:
    index = cached_file(name, "model.safetensors.index.json", _raise_exceptions_for_missing_entries=False)
    state = {}
    for file in sorted(set(read_json(index)["weight_map"].values())) if index else ["model.safetensors"]:
        for key, tensor in load_file(str(cached_file(name, file))).items():
            for theirs, ours in _PREFIXES.items():
                key = re.sub(f"^{theirs}", ours, key)
            state[key] = tensor
    return state


def _resized(table: Tensor, side: int) -> Tensor:
    """Position embeddings, (patches, width), for a grid of another size."""
    grid = table.T.unflatten(1, (math.isqrt(len(table)), -1))
    return nn.functional.interpolate(grid[None], (side, side), mode="bicubic")[0].flatten(1).T
