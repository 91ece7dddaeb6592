"""Ctrl+C reaches every process of a proof, as it does in a terminal."""

import os
import signal
import subprocess
import sys

import pytest

from tests.processes import PATIENCE, ROOT

# Each worker runs this file again as it starts, and waits there until Ctrl+C has been pressed.
SCRIPT = """
import os, sys

if __name__ == "__main__":
    from app.__main__ import main
    from app.cli import proof
    from core.solver.search import opener_ranking

    opener_ranking._WORK_WORTH_A_POOL = 0
    proof._usable_cores = lambda: 2
    main()
else:
    os.write(1, b"starting\\n")  # in one write, so that the lines of two workers never mix
    os.read(0, 1)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX process groups")
def test_ctrl_c_stops_a_proof_while_its_workers_are_starting(tmp_path):
    script = tmp_path / "proof.py"
    script.write_text(SCRIPT)
    words = tmp_path / "words.txt"
    words.write_text("batch catch hatch latch match patch watch fight light might night")
    command = [sys.executable, script, "rank", "wordle", "--search", "--effort", "exact"]
    command += ["--answers", words, "--guesses", words]

    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        start_new_session=True,
        text=True,
    ) as process:
        assert process.stdout.readline() == "starting\n"
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)

    assert "Traceback" not in errors
    assert "the proof was stopped" in errors
    assert process.returncode == 1
