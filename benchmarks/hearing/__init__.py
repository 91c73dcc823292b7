"""How well, and how soon, the host hears. `python -m benchmarks.hearing` runs it all."""
