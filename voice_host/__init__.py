"""An offline, voice-driven host for a charades board game. The command line is the public interface."""

import os

# ONNX Runtime reports to its maker, and stores a device id, unless this is set before it is first imported.
# Every process of the host imports this package first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
