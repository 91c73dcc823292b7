import os
import platform
import shutil
import subprocess
import sys

import pytest

WITHOUT_AVX2 = ["qemu-x86_64", "-cpu", "Denverton"]
PROGRAM = """
import numpy
from voice_host.hearing.activity import VoiceActivity
print(VoiceActivity().speaking(numpy.zeros(512, "float32")))
"""


def test_it_needs_no_avx2():
    if platform.machine() != "x86_64" or not shutil.which(WITHOUT_AVX2[0]):
        pytest.skip("needs qemu-user on x86-64")
    env = {key: value for key, value in os.environ.items() if key != "OPENBLAS_CORETYPE"}  # it can force AVX2
    done = subprocess.run([*WITHOUT_AVX2, sys.executable, "-c", PROGRAM], capture_output=True, text=True, env=env)
    assert done.stdout == "False\n", done.stderr
