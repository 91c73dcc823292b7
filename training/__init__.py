"""Makes the spotter's weights. The product never imports this."""

import voice_host  # noqa: F401  (it turns ONNX Runtime's telemetry off, which must come before that is imported)
