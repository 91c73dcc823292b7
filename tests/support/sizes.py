"""How many random examples a test tries."""

import os

QUICK = "VOICE_HOST_QUICK_TESTS"


def examples(usually):
    """A quarter of them with --quick."""
    return usually // 4 if QUICK in os.environ else usually
