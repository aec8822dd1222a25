"""CPU time to parse a problem's text: the shipped model beside t5_base, on the same problems and one thread.

Our time is the whole parse, with normalising, grounding and sketching. The peer is its network alone, in the
greedy search of `transformers`. It is not fine-tuned, so it is made to write exactly as many tokens as the gold has.
"""

import argparse
import time
from collections.abc import Callable, Sequence

import torch

from fgeo_parser.cdl.sequence import text_target
from fgeo_parser.datasets.dataset import Dataset, Record, evenly_spaced
from fgeo_parser.parsing.loading import load_text_model, load_text_parser
from fgeo_parser.runtime.source_tokenizer import PAD_ID, encode_source
from fgeo_parser.text.normalise import normalise
from fgeo_parser.training.networks.text_model import TextModel


def texts(records: Sequence[Record]) -> list[str]:
    return [record.texts["templated", "en"] for record in records]


def milliseconds(parse: Callable[[Sequence[Record]], object], records: Sequence[Record], batch: int) -> float:
    start = time.process_time()
    for index in range(0, len(records), batch):
        parse(records[index : index + batch])
    return 1000 * (time.process_time() - start) / len(records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text-model", help="a run, checkpoint or weights folder (default: the shipped model)")
    parser.add_argument("--problems", type=int, default=16, help="of val, evenly spaced")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    records = evenly_spaced(Dataset().records("val"), arguments.problems)
    ours = load_text_parser(arguments.text_model)
    tokenizer, sources = load_text_model(arguments.text_model).tokenizer, [normalise(text) for text in texts(records)]
    peer = TextModel.from_pretrained("google-t5/t5-base", tokenizer, sources, 450).eval()

    def parse_with_peer(batch: Sequence[Record]) -> None:
        rows = [torch.tensor(encode_source(peer.source_tokenizer, normalise(text))) for text in texts(batch)]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD_ID)
        length = max(len(tokenizer.encode(text_target(record.problem))) for record in batch)
        settings = {"min_new_tokens": length, "max_new_tokens": length, "decoder_start_token_id": tokenizer.bos_id}
        peer.t5.generate(input_ids=ids, attention_mask=ids != PAD_ID, **settings)

    ours.parse(["In △ABC, AB = 3. Find BC."])  # imports and caches are not part of a parse
    parse_with_peer(records[:1])
    print("| Batch | t5_base, ms a problem | Ours, greedy | Ours, 3 beams |\n|---|---|---|---|")
    for batch in (1, len(records)):
        theirs, cells = milliseconds(parse_with_peer, records, batch), []
        for ours.beams in (1, 3):
            own = milliseconds(lambda chunk: ours.parse(texts(chunk)), records, batch)
            cells.append(f"{own:.0f} ({theirs / own:.0f}×)")
        print(f"| {batch} | {theirs:.0f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
