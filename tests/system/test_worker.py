"""The supervisor, with real children. The functions that take `parent` run in them."""

import itertools
import os
import queue
import signal
import stat
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.product import children
from voice_host.system import worker
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Hung, Stopped, Supervisor

LONG = 60
SECRET = "lighthouse"


def echo(parent):
    print("a library's chatter", flush=True)
    while True:
        parent.send(parent.receive())


def refuse(parent):
    raise Unavailable("Plug it in.")


def lose_a_thread(parent):
    threading.Thread(target=lambda: {}[SECRET]).start()


def lack_an_instruction(parent):
    signal.raise_signal(signal.SIGILL)


def lack_the_runtime(parent):
    raise ImportError("DLL load failed while importing _ext: The specified module could not be found.")


def describe_standard_input(parent):
    parent.send(stat.S_ISFIFO(os.fstat(0).st_mode))


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


def started(job):
    return closing(Child(f"tests.system.test_worker:{job}", "part"))


def test_messages_pass_both_ways_and_silence_is_a_hang():
    with started("echo") as child:
        for message in (None, bytes(300_000), "żółw"):
            child.send(message)
            assert child.receive(LONG) == message
        with pytest.raises(Hung, match="The part does not answer"):
            child.receive(0.2)
        assert children(module="test_worker:echo")
    assert not children(module="test_worker:echo")


@pytest.mark.parametrize(
    ("job", "kind", "words"),
    [
        ("refuse", Unavailable, "^Plug it in.$"),
        ("lose_a_thread", Stopped, "KeyError in tests.system.test_worker, line"),
        ("lack_an_instruction", Stopped, "crashed .*Illegal instruction"),
        ("lack_the_runtime", Stopped, r"Visual C\+\+"),
    ],
)
def test_every_death_is_told_without_the_secret(job, kind, words):
    with started(job) as child, pytest.raises(Unavailable, match=words) as raised:
        child.receive(LONG)
    assert raised.type is kind and SECRET not in str(raised.value)


def test_no_pipe_stays_behind_standard_input():
    with started("describe_standard_input") as child:
        assert child.receive(LONG) is False


def test_on_windows_children_get_a_process_group_that_ctrl_c_does_not_reach(monkeypatch):
    def popen(command, **options):
        assert options["creationflags"] & 0x200  # CREATE_NEW_PROCESS_GROUP
        raise OSError(12, "Not enough memory")

    monkeypatch.setattr(subprocess, "Popen", popen)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Stopped, match=r"could not be started \(Not enough memory"):
        Child("any:job", "part")


def test_failures_back_off_and_a_part_that_was_given_up_waits_for_a_restart(monkeypatch):
    monkeypatch.setattr(worker, "_TICK", 0.01)
    starts, errors = queue.SimpleQueue(), []

    def session(child):
        starts.put(time.monotonic())
        if len(errors) < 3:
            raise ValueError(SECRET)
        child.receive(LONG)

    def failed(error):
        errors.append(error)
        return len(errors) < 3

    with closing(Supervisor("tests.system.test_worker:echo", "part", session, failed, pauses=(0.1, 0.3))) as supervisor:
        supervisor.start()
        gaps = [later - earlier for earlier, later in itertools.pairwise(starts.get(timeout=LONG) for _ in range(3))]
        assert gaps[0] >= 0.1 and gaps[1] >= 0.3
        with pytest.raises(queue.Empty):
            starts.get(timeout=0.6)
        for _ in range(2):
            supervisor.restart()
            starts.get(timeout=LONG)
    assert [type(error) for error in errors] == [Stopped] * 3 and SECRET not in str(errors)
