"""Runs the command in a process that is forked with its modules imported, which saves half a second each time."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", "tests.support.warm", __name__])
_STREAMS = ("stdin", "stdout", "stderr")


def run(arguments, stdin, env, timeout):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in _STREAMS]
        files[0].write_text(stdin, encoding="utf-8")
        process = _CONTEXT.Process(target=_main, args=(arguments, env, files))
        process.start()
        process.join(timeout)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(arguments, timeout)
        output = (file.read_text(encoding="utf-8") for file in files[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *output)


def _main(arguments, env, files):
    from voice_host.cli import main

    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["voice-host", *arguments]
    for number, (name, file) in enumerate(zip(_STREAMS, files, strict=True)):
        os.dup2(os.open(file, os.O_RDWR | os.O_CREAT), number)
        stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    main()
