"""The parts of `fgeo-parser batch`: its input, its workers, and an output that survives being killed."""
