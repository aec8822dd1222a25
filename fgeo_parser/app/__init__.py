"""The web page of `fgeo-parser app`. It needs the `app` extra."""
