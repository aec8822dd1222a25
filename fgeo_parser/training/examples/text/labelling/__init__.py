"""Training targets for a dataset's texts: only what each text says, as loose statements."""

from fgeo_parser.training.examples.text.labelling.align import label

__all__ = ["label"]
