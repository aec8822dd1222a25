"""CPU time to parse a picture: the shipped grounded parser beside blip_vitl, on the same pictures and one thread.

Our time is the whole parse, from the file to CDL. The peer is its network alone, at 512 px, in a greedy search. Its
weights are random, which costs the same, and it is made to write as many tokens as our output has.
"""

import argparse
import time

import torch
from omegaconf import OmegaConf

from fgeo_parser.cdl.sequence import diagram_target
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.parsing.loading import load_diagram_parser, load_text_model
from fgeo_parser.paths import CONF_DIR
from fgeo_parser.training.networks.blip import BlipCaptioner
from fgeo_parser.training.networks.captioner import square_pixels
from fgeo_parser.vision.picture import load_picture

IMAGE_SIZE = 512


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=4, help="of val, evenly spaced")
    records = evenly_spaced(Dataset().records("val"), parser.parse_args().problems)
    torch.set_num_threads(1)

    ours, tokenizer = load_diagram_parser(), load_text_model().tokenizer
    ours.parse([load_picture(records[0].diagram)])  # imports and caches are not part of a parse
    start = time.process_time()
    problems = [ours.parse([load_picture(record.diagram)])[0] for record in records]
    own = (time.process_time() - start) / len(records)

    architecture = OmegaConf.to_container(OmegaConf.load(CONF_DIR / "model" / "blip_vitl.yaml").architecture)
    peer = BlipCaptioner(tokenizer, architecture, 450, IMAGE_SIZE).eval()
    start = time.process_time()
    for record, problem in zip(records, problems, strict=True):
        length = len(tokenizer.encode(diagram_target(problem)))
        with torch.no_grad():
            seen = peer._encode(square_pixels(load_picture(record.diagram), IMAGE_SIZE)[None])
            first = torch.tensor([[tokenizer.bos_id]])
            peer.blip.text_decoder.generate(
                input_ids=first, encoder_hidden_states=seen, min_new_tokens=length, max_new_tokens=length
            )
    theirs = (time.process_time() - start) / len(records)
    print(f"A picture: ours {1000 * own:.0f} ms, blip_vitl {1000 * theirs:.0f} ms ({theirs / own:.0f}×)")


if __name__ == "__main__":
    main()
