"""The text model on ONNX Runtime."""

from pathlib import Path

from fgeo_parser.errors import InputError
from fgeo_parser.runtime.backends import Generation
from fgeo_parser.runtime.beam_search import best_outputs, stepper
from fgeo_parser.runtime.folders import checked_tokenizer, read_config, read_vocabularies
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.graphs import load_graphs
from fgeo_parser.runtime.source_tokenizer import encode_sources, unknown_symbols


class OnnxT5:
    """A `TextBackend`."""

    family = "t5"

    def __init__(self, folder: Path) -> None:
        config, vocabularies = read_config(folder), read_vocabularies(folder)
        self.slots = bool(config["settings"].get("slots"))
        self.max_target_tokens = config["settings"].get("max_target_tokens")
        if not isinstance(self.max_target_tokens, int):
            raise InputError(f"{folder} has a faulty configuration: 'max_target_tokens' must be a whole number.")
        self.tokenizer = GeoTokenizer(checked_tokenizer("tokenizer", config, vocabularies, folder))
        self.source_tokenizer = checked_tokenizer("source_tokenizer", config, vocabularies, folder)
        self._encode, self._step = load_graphs(folder, "encode", "step")

    def generate(self, sources: list[str], beams: int = 1, best: int = 1) -> list[list[Generation]]:
        if not sources:
            return []
        step = stepper(self._step, self._encode(encode_sources(self.source_tokenizer, sources)))
        return best_outputs(step, len(sources), beams, best, self.max_target_tokens, self.tokenizer)

    def unknown_symbols(self, text: str) -> list[str]:
        return unknown_symbols(self.source_tokenizer, text)
