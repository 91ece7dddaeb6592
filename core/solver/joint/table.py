"""One table of replies for several boards, and what a guess does to their candidates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from core.advice import Vocabulary
from core.games.rules import Clue, Rules
from core.solver.joint.position import Candidates, JointPosition
from core.solver.meter import WorkMeter
from core.solver.tables.arrays import Indices
from core.solver.tables.reply_table import Group, ReplyTable

_WORK_PER_SPLIT = 4_000
_WORK_PER_SPLIT_ROW = 400
_WORK_PER_OUTCOME = 1_500

_sort_key = attrgetter("sort_key")


class _MergedBoards(NamedTuple):
    """The candidates of several boards, as those of one."""

    rules: Rules
    candidates: Sequence[str]
    clues: tuple[Clue, ...] = ()  # a table needs them only for hard mode, which is for one board


class JointTable:
    """The replies of several boards' candidates to the guesses of a vocabulary.

    A candidate is known by its row, and a guess by its number. The candidates are also the first
    guesses, so row N and guess N are the same word.
    """

    def __init__(
        self,
        rules: Rules,
        candidates: Iterable[str],
        vocabulary: Vocabulary,
        meter: WorkMeter,
        memory: int,
    ) -> None:
        """Compute the reply of each of these candidates to every guess, within `memory` bytes.

        There must be room for all the candidates. If need be, the other guesses are sampled.
        """
        merged = _MergedBoards(rules, list(dict.fromkeys(candidates)))
        table = ReplyTable(merged, meter, memory, vocabulary=vocabulary)
        self.rules = rules
        self.meter = meter
        self.reply_count = len(table.reply_codes)
        """How many different replies the game has."""
        self.has_every_guess = not table.sampled
        """Whether there was room for all the guesses of the vocabulary."""
        self._scorer = table.scorer
        self.weights = table.weights
        """For each row, how likely the candidate is."""
        self._weights: list[float] = table.weights.tolist()
        self.replies = table.replies
        """A row for each candidate, and a column for each guess that the search may consider."""
        self.in_vocabulary = table.in_vocabulary
        """For each column, whether it is in the vocabulary."""
        self.words = list(table.words)
        """The word of each guess. Any that `number_of` adds come after the columns."""

        identities = map(rules.identity, self.words[: len(self._weights)])
        self._row_by_identity = {identity: row for row, identity in enumerate(identities)}
        """Words that win against each other, as anagrams may in Jotto, share a row."""
        self._replies_by_guess: dict[int, list[int]] = {}
        self._candidates_by_rows: dict[Group, Candidates] = {}

    def position(self, candidates_by_board: Iterable[Sequence[str]], tries: int) -> JointPosition:
        """Return the position in which the boards have these candidates."""
        boards = []
        for words in candidates_by_board:
            rows = {self._row_by_identity[self.rules.identity(word)] for word in words}
            boards.append(self._candidates(tuple(sorted(rows))))
        return JointPosition(tuple(sorted(boards, key=_sort_key)), tries)

    def number_of(self, word: str) -> int:
        """Return the number of any guess. A word that has no column is given a new number."""
        if (row := self._row_by_identity.get(self.rules.identity(word))) is not None:
            return row
        if word not in self.words:
            replies = self._scorer.replies(word)[: len(self._weights)]
            self._replies_by_guess[len(self.words)] = replies.tolist()
            self.words.append(word)
        return self.words.index(word)

    def playable_guesses(self, position: JointPosition) -> Indices:
        """Return the guesses of the vocabulary, and each board's likeliest word however rare."""
        is_playable = self.in_vocabulary.copy()
        is_playable[[board.likeliest for board in position.boards]] = True
        return np.flatnonzero(is_playable)

    def playable_candidates(self, position: JointPosition) -> set[int]:
        """Return those of `playable_guesses` that could win a board."""
        rows = {row for board in position.boards for row in board.rows if self.in_vocabulary[row]}
        return rows | {board.likeliest for board in position.boards}

    def replies_to(self, guess: int) -> list[int]:
        """Return the code of each candidate's reply to a guess."""
        if guess not in self._replies_by_guess:
            self._replies_by_guess[guess] = self.replies[:, guess].tolist()
        return self._replies_by_guess[guess]

    def split(self, board: Candidates, guess: int) -> tuple[Candidates, ...]:
        """Divide a board's candidates by their replies to a guess, the largest part first."""
        if guess not in board.parts_by_guess:
            self.meter.tick(_WORK_PER_SPLIT + _WORK_PER_SPLIT_ROW * board.size)
            replies = self.replies_to(guess)
            rows_by_reply = defaultdict(list)
            for row in board.rows:
                rows_by_reply[replies[row]].append(row)
            parts = [self._candidates(tuple(rows)) for rows in rows_by_reply.values()]
            parts.sort(key=_sort_key, reverse=True)
            board.parts_by_guess[guess] = tuple(parts)
        return board.parts_by_guess[guess]

    def forks(
        self, position: JointPosition, guess: int, chance: float = 1
    ) -> Iterator[tuple[JointPosition, float]]:
        """Play a guess and the words that it makes certain, and yield each fork with its chance.

        Outcomes that win every board are left out, and those that are lost count as forks. A fork
        may be yielded more than once. `chance` is that of reaching `position`.
        """
        splits = [self.split(board, guess) for board in position.boards]
        chance_per_weight = chance / prod([board.weight for board in position.boards])
        tries = position.tries - 1
        for outcome in product(*splits):
            self.meter.tick(_WORK_PER_OUTCOME)
            unsolved = [part for part in outcome if part.likeliest != guess]
            unsolved.sort(key=_sort_key)
            is_lost = len(unsolved) > tries and len(set(unsolved)) > tries
            all_are_certain = not unsolved or unsolved[-1].size == 1
            if all_are_certain and not is_lost:
                continue
            after = JointPosition(tuple(unsolved), tries)
            chance_after = chance_per_weight * prod([part.weight for part in outcome])
            certain_word = after.certain_word
            if is_lost or certain_word is None:
                yield after, chance_after
            else:
                yield from self.forks(after, certain_word, chance_after)

    def _candidates(self, rows: Group) -> Candidates:
        """Return the one object that stands for the candidates in these rows."""
        candidates = self._candidates_by_rows.get(rows)
        if candidates is None:
            candidates = Candidates(rows, self._weights)
            self._candidates_by_rows[rows] = candidates
        return candidates
