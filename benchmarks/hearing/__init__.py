"""How well, and how soon, the host hears. `python -m benchmarks.hearing` runs it all."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the recogniser's process
