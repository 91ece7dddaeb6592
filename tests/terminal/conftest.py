import signal
import sys

import pytest


@pytest.fixture(autouse=True)
def _children_hear_signals():
    """Keep the processes that a test starts from inheriting a signal that this one ignores.

    `nohup` has a run ignore SIGHUP, and a script's `&` has it ignore SIGINT. A handler that does
    nothing has the same effect here, but isn't inherited.
    """
    sent = [] if sys.platform == "win32" else [signal.SIGHUP, signal.SIGINT, signal.SIGTERM]
    ignored = [number for number in sent if signal.getsignal(number) == signal.SIG_IGN]
    for number in ignored:
        signal.signal(number, lambda number, frame: None)
    yield
    for number in ignored:
        signal.signal(number, signal.SIG_IGN)
