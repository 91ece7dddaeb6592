"""How fast a seeded sample of openers is shown to be no better than a total, beside the peer.

python -m tests.benchmarks.openers ANSWERS GUESSES TOTAL SAMPLE [PEER_BINARY]

Each side refutes the whole sample in one process, with one memo. Making its table isn't counted.
"""

import os
import re
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from core import Board, Lexicon, Wordle
from core.solver.exact.guess_coster import GuessCoster
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable
from tests.benchmarks.solver import timed


def ours(board, sample, total):
    table = ReplyTable(board, WorkMeter(), 192 << 20, extra=sample)
    assess, start = GuessCoster(Prover(table, WorkMeter()), table.start(6)), time.process_time()
    assert not any(assess(table.column(word), total).exact for word in sample)
    return time.process_time() - start


def theirs(peer, answers, guesses, sample, total):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample").write_text("\n".join(sample) + "\n")
        command = [peer, "-a", guesses, "-h", answers, "-t", "sample", "-b", str(total)]
        seconds = re.findall(rb"dCPU = +([\d.]+)", timed(command, folder)[2])
    assert len(seconds) == len(sample)
    return sum(map(float, seconds))


def main(answers, guesses, total, size, peer=None):
    secrets, words = (Path(file).read_text().split() for file in (answers, guesses))
    sample = Random(0).sample(words, int(size))
    seconds = {"ours": ours(Board(Wordle(Lexicon.of(secrets, words))), sample, int(total))}
    if peer:
        seconds["the peer"] = theirs(*map(os.path.abspath, (peer, answers, guesses)), sample, total)
    for name, taken in seconds.items():
        print(f"{name}: {taken:.2f} s, or {taken / len(sample):.3f} s an opener")


if __name__ == "__main__":
    main(*sys.argv[1:])
