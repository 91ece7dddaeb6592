"""The solver's commands, whole process, in turn with alex1770/wordle if it is given.

python -m tests.benchmarks.solver original|today ANSWERS GUESSES [PEER_BINARY]

The first word chooses the jobs: for the lists of 2022, or for those of 2023.
"""

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

from tests.benchmarks.measure import compile_all
from tests.processes import GAME, ROOT

RUNS = {"original": (3, 1), "today": (1, 1)}  # with a peer, and without


def timed(command, folder):
    """Processor seconds, peak megabytes and output."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, cwd=folder)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0, command
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read()


def today(lists):
    wordle = ["solve", "wordle", "--all", *lists]
    return [
        ([*wordle, "--opener", "tarse", "--effort", "exact"], "-w tarse"),
        ([*wordle, "--hard-mode", "--opener", "tarse", "--effort", "exact"], "-H -w tarse"),
        (wordle, None),
        ([*wordle, "--hard-mode"], None),
        *(
            ([*wordle, "--hard-mode", "--opener", word], None)
            for word in ("tarse", "slate", "crane")
        ),
    ]


def original(lists):
    wordle, answers = ["solve", "wordle", "--all", *lists], lists[1]
    return [
        ([*wordle, "--opener", "salet"], "-w salet -n8"),
        (wordle, "-n10"),
        ([*wordle, "--hard-mode", "--opener", "salet"], "-H -w salet"),
        ([*wordle, "--hard-mode", "--opener", "salet", "--effort", "max"], "-H -w salet"),
        ([*wordle, "--opener", "salet", "--effort", "exact"], "-w salet"),
        ([*wordle, "--hard-mode", "--opener", "salet", "--effort", "exact"], "-H -w salet"),
        ([*wordle, "--hard-mode", "--opener", "crate", "--effort", "exact"], "-H -w crate"),
        (["rank", "wordle", *lists], "-n1 -N1"),
        (["rank", "wordle", "--search", "--top", "6", *lists], None),
        (["solve", "mastermind", "--all"], None),
        (["solve", "mastermind", "--all", "--effort", "max"], None),
        (["solve", "mastermind", "--all", "--effort", "exact"], None),
        (["solve", "mastermind", "--all", "--strategy", "minimax"], None),
        (["solve", "jotto", "--all", *lists], None),
        (["solve", "wordle", "--secrets", answers], None),
        (["solve", "wordle", "--secrets", answers, "--hard-mode"], None),
        (["solve", "wordle", "--all", "--vocabulary", "everyday"], None),
        (["suggest", "wordle", "--words", "scrabble"], None),
        (["suggest", "wordle", "--words", "scrabble", "--length", "11"], None),
    ]


def main(kind, answers, guesses, peer=None):
    lists = ["--answers", answers, "--guesses", guesses]
    compile_all()
    for arguments, theirs in {"original": original, "today": today}[kind](lists):
        ours, peers = [], []
        for _ in range(RUNS[kind][theirs is None]):
            ours.append(timed([*GAME, *arguments, "--json"], ROOT))
            if peer and theirs:
                with tempfile.TemporaryDirectory() as folder:  # so that it has no table cached
                    peers.append(
                        timed([peer, "-a", guesses, "-h", answers, *theirs.split()], folder)
                    )
        seconds, result = median(run[0] for run in ours), json.loads(ours[0][2])
        figures = [
            f"{name} {result[name]}"
            for name in ("total", "mean", "worst", "lost", "unavoidable", "proved")
            if name in result
        ]
        figures += [f"{seconds:.2f} s", f"{max(run[1] for run in ours):.0f} MB"]
        if peers:
            reference = median(run[0] for run in peers)
            figures.append(f"{seconds / reference:.2f}× the peer's {reference:.2f} s")
        name = " ".join(word for word in arguments if word not in lists)
        print(f"{name}: {', '.join(figures)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(os.path.abspath, sys.argv[2:]))
