"""The shipped networks without torch, and their vocabularies."""

import os

# ONNX Runtime's builds report their use to Microsoft unless this is set before they start. Every `import fgeo_parser`
# comes through here, so it covers the OCR's networks too.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
