"""Patching visitors' processes, which a test's own `monkeypatch` doesn't reach."""

import os
from functools import partial

import pytest

from app.server import processes
from app.server.confinement import run_confined


class EveryProcess:
    """Applies patches to this process, and to each that a server in it starts from now on."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self._patches = []
        self.setenv("WORDGAMES_HOME", os.environ["WORDGAMES_HOME"])
        run = partial(_run_patched, self._patches, run_confined)
        monkeypatch.setattr(processes, "run_confined", run)

    def apply(self, patch):
        """Call a function with each process's `MonkeyPatch`. It must be one that can be pickled."""
        patch(self._monkeypatch)
        self._patches.append(patch)

    def setattr(self, dotted_name, value):
        self.apply(partial(_set_attribute, dotted_name, value))

    def setenv(self, name, value):
        self.apply(partial(_set_variable, name, value))


def _set_attribute(dotted_name, value, monkeypatch):
    monkeypatch.setattr(dotted_name, value)


def _set_variable(name, value, monkeypatch):
    monkeypatch.setenv(name, value)


def _run_patched(patches, job, *arguments):
    monkeypatch = pytest.MonkeyPatch()
    for patch in patches:
        patch(monkeypatch)
    job(*arguments)


# Stand-ins, which are here so that a visitor's process needn't import a module of tests


def fill_the_disk(*_):
    raise OSError(28, "No space left on device")


def crash(*_):
    raise RuntimeError("/a/private/path")


def never_return(*_):
    while True:
        pass


def take_all_memory(*_):
    return bytearray(10**11)
