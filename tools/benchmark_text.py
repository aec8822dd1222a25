"""CPU time to parse a problem's text: the shipped reader beside t5_base, on the same problems and one thread.

Our time is the whole parse, from the text to CDL. The peer is its network alone, in the greedy search of
`transformers`. Its weights are random, which costs the same, and it is made to write as many tokens as the gold has.
"""

import argparse
import time
from collections.abc import Callable, Sequence

import torch
from omegaconf import OmegaConf

from fgeo_parser.cdl.sequence import text_target
from fgeo_parser.datasets.dataset import Dataset, Record, evenly_spaced
from fgeo_parser.parsing.loading import load_text_model
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.paths import CONF_DIR
from fgeo_parser.runtime.source_tokenizer import PAD_ID, encode_source
from fgeo_parser.text.normalise import normalise
from fgeo_parser.training.networks.text_model import TextModel

WORDING = ("templated", "en")


def milliseconds(parse: Callable[[Sequence[Record]], object], records: Sequence[Record], batch: int) -> float:
    start = time.process_time()
    for index in range(0, len(records), batch):
        parse(records[index : index + batch])
    return 1000 * (time.process_time() - start) / len(records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text-model", help="a run, checkpoint or weights folder (default: the shipped reader)")
    parser.add_argument("--problems", type=int, default=16, help="of val, evenly spaced")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    dataset, ours, shipped = Dataset(), Pipeline(text_model=arguments.text_model), load_text_model()
    records = evenly_spaced(dataset.records("val"), arguments.problems)
    architecture = OmegaConf.to_container(OmegaConf.load(CONF_DIR / "model" / "t5_base.yaml").architecture)
    peer = TextModel(shipped.tokenizer, shipped.source_tokenizer, architecture, 450).eval()

    def parse_with_ours(batch: Sequence[Record]) -> None:
        ours.parse_batch([Request(text=record.texts[WORDING]) for record in batch])

    def parse_with_peer(batch: Sequence[Record]) -> None:
        rows = [torch.tensor(encode_source(peer.source_tokenizer, normalise(r.texts[WORDING]))) for r in batch]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD_ID)
        length = max(len(peer.tokenizer.encode(text_target(record.problem))) for record in batch)
        settings = {"min_new_tokens": length, "max_new_tokens": length, "decoder_start_token_id": peer.tokenizer.bos_id}
        peer.t5.generate(input_ids=ids, attention_mask=ids != PAD_ID, **settings)

    parse_with_ours(evenly_spaced(dataset.records("train"), 10))  # imports and loading are not part of a parse
    own = milliseconds(parse_with_ours, records, 1)
    parse_with_peer(records[:1])
    print(f"Ours: {own:.0f} ms a problem, one at a time")
    for batch in (1, len(records)):
        theirs = milliseconds(parse_with_peer, records, batch)
        print(f"t5_base, in batches of {batch}: {theirs:.0f} ms a problem, {theirs / own:.0f} times as long")


if __name__ == "__main__":
    main()
