"""Measurements taken from outside the program, most of them through its terminal. Linux only."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.processes import PATIENCE, compile_program
from tests.terminal.terminal import BACKSPACE, Terminal

BARE_APP = [sys.executable, "-m", "tests.benchmarks.bare_app"]

TYPE_AND_ERASE = "q" + BACKSPACE
"""Two keys that each paint something, and leave a row of letters as it was."""

_PAINT_SECONDS = 0.04  # after this long a silence, the last key's paint is taken to be over


def in_home(folder):
    """Return the environment in which the program keeps its data in this folder."""
    return {"WORDGAMES_HOME": str(folder)}


# Through a terminal


def seconds_until(terminal, text):
    """Time the wait for a text. It is looked for in the bytes, since emulating them takes time."""
    start = time.perf_counter()
    received = b""
    while text.encode() not in received:
        data = terminal.read(PATIENCE)
        assert data, f"no {text!r} in:\n{terminal.text}"
        received += data
    return time.perf_counter() - start


class Launch(NamedTuple):
    """A way to start a program, and a text by which its first frame is known."""

    command: list[str]
    env: dict[str, str]
    text: str

    def seconds_to_first_frame(self):
        start = time.perf_counter()
        with Terminal(self.command, env=self.env) as terminal:
            seconds_until(terminal, self.text)
            return time.perf_counter() - start


def first_frames(launches, runs):
    """Return the median seconds to the first frame of each launch, by its name.

    The launches take turns, so that other work on the machine slows them all alike.
    """
    compile_program()
    for launch in launches.values():
        launch.seconds_to_first_frame()  # not counted, since it fills the system's caches

    times = {name: [] for name in launches}
    for _ in range(runs):
        for name, launch in launches.items():
            times[name].append(launch.seconds_to_first_frame())
    return {name: median(seconds) for name, seconds in times.items()}


def key_to_paint(terminal, keys):
    """Return the seconds from each key to the first byte that it paints."""
    times = []
    for key in keys:
        terminal.settle(_PAINT_SECONDS)
        start = time.perf_counter()
        terminal.send(key)
        painted = terminal.read(PATIENCE)
        times.append(time.perf_counter() - start)
        assert painted, f"{key!r} painted nothing"
    return times


# Of a running process


def cpu_seconds(process):
    stat = Path(f"/proc/{process.pid}/stat").read_text()
    fields_after_name = stat.rpartition(")")[2].split()
    user_ticks = int(fields_after_name[11])
    system_ticks = int(fields_after_name[12])
    return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    return _megabytes_in_status(process, "VmHWM")


def current_megabytes(process):
    return _megabytes_in_status(process, "VmRSS")


def _megabytes_in_status(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    kilobytes = int(re.search(rf"{field}:\s*(\d+)", status)[1])
    return kilobytes / 1024


# Of a whole process


class Run(NamedTuple):
    """What a process used and wrote, from its start to its end."""

    status: int
    cpu_seconds: float
    peak_megabytes: float
    output: str
    errors: str


def run_to_end(command, folder, *, env=None, check=True):
    """Run a command in a folder, and measure it. With `check`, it has to succeed."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, cwd=folder, env=os.environ | (env or {})
        )
        _pid, wait_status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        run = Run(
            status=process.returncode,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_megabytes=usage.ru_maxrss / 1024,
            output=_contents(output),
            errors=_contents(errors),
        )
    if check:
        assert run.status == 0, f"{command} failed:\n{run.errors}"
    return run


def _contents(file):
    file.seek(0)
    return file.read().decode(errors="replace")
