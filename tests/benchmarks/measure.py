"""Timings taken from outside the program, through its terminal. Linux only: they read /proc."""

import compileall
import os
import re
import sys
import time
from pathlib import Path
from statistics import median

from tests.processes import ROOT
from tests.terminal.terminal import Terminal

BARE = [sys.executable, "-m", "tests.benchmarks.bare_app"]


def compile_all():
    """As an installer does."""
    for package in ("app", "assets", "core"):
        compileall.compile_dir(ROOT / package, quiet=1)


def seconds_until(terminal, text):
    start, seen = time.perf_counter(), b""
    while text.encode() not in seen:
        data = terminal.read(30)
        assert data, f"no {text!r} in:\n{terminal.text}"
        seen += data
    return time.perf_counter() - start


def first_frames(runs, jobs):
    """Each job is (command, environment, text in its first frame). They take turns."""
    compile_all()
    times = {name: [] for name in jobs}
    for _ in range(runs + 1):
        for name, (command, env, text) in jobs.items():
            start = time.perf_counter()
            with Terminal(command, env=env) as terminal:
                seconds_until(terminal, text)
                times[name].append(time.perf_counter() - start)
    return {name: median(seconds[1:]) for name, seconds in times.items()}


def key_to_paint(terminal, keys="q\x7f"):
    """The times from each key to the first byte that it paints."""
    times = []
    for key in keys:
        terminal.settle(0.04)
        start = time.perf_counter()
        terminal.send(key)
        assert terminal.read(30)
        times.append(time.perf_counter() - start)
    return times


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(terminal, kind="VmHWM"):
    """The peak, unless another line of the process's status is named."""
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(rf"{kind}:\s*(\d+)", status)[1]) / 1024
