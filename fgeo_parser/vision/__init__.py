"""From a picture, by way of what the detector sees in it, to a `Figure`."""
