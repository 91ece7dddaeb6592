"""The review of a finished round: a lesson from each guess, and the solver's own game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from app.session.player import Player, require_over
from app.session.work import Situation, Stop, Work, solver
from core import Advice, Board, Clue, Record, Round, Rules, Source, Verdict, Vocabulary
from core.coach.lessons import Judgement, how_it_was_lost
from core.solver.review import judged, outcome


class Reviewed(NamedTuple):
    judgement: Judgement
    luck: int
    before: int
    after: int
    """Candidates, over the boards that were unsolved."""


class Group(NamedTuple):
    """The candidates that would give a guess the same reply."""

    clue: Clue
    words: Sequence[str]
    size: int
    has_secret: bool


def judge(situation: Situation, guess: str, stop: Stop) -> Judgement:
    """By what could be known at the time, and so not by what came of it."""
    advice = _advice(situation, guess, stop)
    boards = tuple(board for board in situation.boards if not board.solved)
    everyday = situation.vocabulary is Vocabulary.EVERYDAY and bool(
        boards[0].rules.lexicon.everyday
    )
    return Judgement(boards, situation.tries, *judged(advice, guess), advice.proved, everyday)


def _advice(situation: Situation, guess: str, stop: Stop) -> Advice:
    """An opener is by far the dearest guess to judge, and players have their favourites."""
    opening = not any(board.clues for board in situation.boards)
    known = _openers(situation) if opening else {}
    if guess not in known:
        known[guess] = solver(stop, situation.vocabulary).suggest(
            situation.boards, situation.tries, including=[guess]
        )
    return known[guess]


@lru_cache(maxsize=16)
def _openers(situation: Situation) -> dict[str, Advice]:
    return {}


class Review:
    """It fills in as `run` works through the round."""

    def __init__(
        self,
        player: Player,
        record: Record,
        rules: Rules | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        require_over(record)
        self.player, self.record = player, record
        self.round = record.replay(rules or player.rules_of(record))
        self._vocabulary = vocabulary or player.settings["vocabulary"]
        self.turns: list[Reviewed] = []
        self.rematch = self.round.rewound(0)
        self.groups = lru_cache(maxsize=8)(partial(_groups, self.round))
        """For a row, a guess and a board: how the guess splits what was left, largest first."""

    def situation(self, row: int) -> Situation:
        then = self.round.rewound(row)
        return Situation(then.boards, then.tries_left, self._vocabulary)

    @property
    def scores(self) -> tuple[int, int] | None:
        """The mean skill and luck, once every turn is judged. A forced move shows no skill."""
        turns = self.turns
        if not turns or len(turns) < len(self.round.guesses):
            return None
        skills = [t.judgement.skill for t in turns if not t.judgement.forced] or [
            turns[0].judgement.skill
        ]
        return round(sum(skills) / len(skills)), round(sum(t.luck for t in turns) / len(turns))

    @property
    def ending(self) -> tuple[int | None, str]:
        """The row that mattered most, if any did, and a sentence on the round as a whole."""
        if not self.scores:
            return None, ""
        judgements, outside = (
            [t.judgement for t in self.turns],
            self.record.source is Source.OUTSIDE,
        )
        if outside and self._unknown:
            word = self.round.rules.capital(self._unknown)
            return None, f"{word} isn't in our dictionary. Is it mistyped?"
        if not (self.record.solved or self.record.gave_up or self.record.rival_resigned):
            return how_it_was_lost(judgements)
        row = min(range(len(judgements)), key=lambda row: judgements[row].skill)
        lead = "You gave up. " if self.record.gave_up and not outside else ""
        if judgements[row].lesson == "good":
            return None, f"{lead}Every guess was a good one."
        return row, f"{lead}Guess {row + 1} has the most to teach."

    @cached_property
    def _unknown(self) -> str:
        setup = self.record.setup
        known = self.player.library.rules(setup, any_word=True).lexicon.guesses
        return next((s for s in self.record.secrets if setup.has_words and s not in known), "")

    def about(self, judgement: Judgement) -> str:
        """A guess that was tried."""
        guess = self.round.rules.capital(judgement.played.guess)
        return f"{guess}: skill {judgement.skill}. {judgement.text}"

    def judge_turns(self, stop: Stop) -> Iterator[Reviewed]:
        """Saves the verdicts when it has them all."""
        self.turns = turns = []
        for row, guess in enumerate(self.round.guesses):
            judgement = judge(self.situation(row), guess, stop)
            turns.append(Reviewed(judgement, *outcome(self.round, row)))
            if self.scores and not stop():
                self._save(self.scores[0])
            yield turns[-1]

    def run(self, stop: Stop) -> Iterator[Reviewed | Round]:
        """Each turn, and then the solver's game as it grows."""
        yield from self.judge_turns(stop)
        rematch, lexicon = self.round.rewound(0), self.round.rules.lexicon
        # The opener is known already; but it may be the player's, and any word.
        opener = self.turns[0].judgement.best.guess if self.turns else ""
        if opener in lexicon.guesses and opener not in lexicon.offensive:
            self.rematch = rematch = rematch.play(opener)
            yield rematch
        for _, played in solver(stop, self._vocabulary).play_out(rematch):
            self.rematch = played
            yield played

    def attempt(self, row: int, text: str) -> Work[Judgement]:
        """Another guess in a row's place. Raises a `Refusal`."""
        situation = self.situation(row)
        guess = self.round.rules.accept(text, situation.nearest.clues)
        return lambda stop: [judge(situation, guess, stop)]

    def _save(self, skill: int) -> None:
        verdicts = tuple(
            Verdict(j.lesson.value, j.skill, luck, j.best.guess, j.forced)
            for j, luck, *_ in self.turns
        )
        self.record = replace(self.record, skill=skill, verdicts=verdicts)
        self.player.save_review(self.record)


def _groups(round: Round, row: int, guess: str, number: int) -> list[Group]:
    board: Board = round.boards[number].rewound(row)
    rules, offensive = board.rules, board.rules.lexicon.offensive
    true = rules.score(guess, round.secrets[number])
    groups = [
        Group(
            Clue(guess, reply),
            [w for w in words if w not in offensive] if offensive else words,
            len(words),
            reply == true,
        )
        for reply, words in rules.groups(guess, board.candidates).items()
    ]
    return sorted(groups, key=lambda group: -group.size)
