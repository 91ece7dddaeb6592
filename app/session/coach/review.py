"""A finished round's review: its ledger, a lesson from each guess, and the coach's own game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from app.session.player import Player, require_over
from app.session.work import Situation, Stop, Work, appraiser
from app.text.lessons import lesson_text
from app.text.story import summary, tried_text
from core import Board, Clue, Record, Reply, Round, Rules, Source, Verdict, Vocabulary
from core.coach.lessons import Judgement
from core.coach.story import Story, Turn, ledger_of, mean_skill, story_of
from core.ledger import Ledger, luck


class ExplainedTurn(NamedTuple):
    judgement: Judgement
    text: str


class ReplyGroup(NamedTuple):
    """The likely candidates that would give a guess the same reply."""

    clue: Clue
    words: Sequence[str]
    size: int
    has_secret: bool


def judge(situation: Situation, guess: str, stop: Stop) -> ExplainedTurn:
    judgement = appraiser(stop, situation.vocabulary).judge(
        situation.boards, situation.tries, guess
    )
    return ExplainedTurn(judgement, lesson_text(judgement))


def judged(record: Record, rules: Rules, vocabulary: Vocabulary, stop: Stop) -> Record:
    """Anybody's finished round with its verdicts, which aren't saved."""
    round, coach = record.replay(rules), appraiser(stop, vocabulary)
    return _with_verdicts(record, [coach.review(round, row) for row in range(record.turns)])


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
        self._vocabulary = vocabulary or player.settings.vocabulary
        self.turns: list[Turn] = []
        self.lessons: list[ExplainedTurn] = []
        self.rematch = self.round.rewound(0)
        self.groups = lru_cache(maxsize=8)(partial(_groups, self.round))
        """For a row, a guess and a board: how the guess splits what was left, largest first."""

    def situation(self, row: int) -> Situation:
        then = self.round.rewound(row)
        return Situation(then.boards, then.tries_left, self._vocabulary)

    @property
    def ledger(self) -> Ledger | None:
        """Once every turn is judged."""
        whole = self.turns and len(self.turns) == len(self.round.guesses)
        return ledger_of(self.turns) if whole else None

    @property
    def scores(self) -> dict[str, int]:
        """The round's skill, if it had a decision, and its luck."""
        if not (ledger := self.ledger):
            return {}
        skill = mean_skill(self.turns)
        return ({} if skill is None else {"skill": skill}) | {"luck": luck(ledger.saved)}

    @property
    def story(self) -> Story | None:
        lost = self.round.tries_left == 0 and not self.round.won
        return story_of(self.turns, lost=lost) if self.ledger else None

    @property
    def summary(self) -> str:
        """A sentence or two on the round as a whole."""
        if not (story := self.story):
            return ""
        outside = self.record.source is Source.OUTSIDE
        gave_up = self.record.gave_up and not outside and not self.record.absence
        unknown = self._unknown if outside else ""
        setup = self.record.setup
        return summary(story, self.turns, self.round, setup, gave_up=gave_up, unknown=unknown)

    @cached_property
    def _unknown(self) -> str:
        setup = self.record.setup
        known = self.player.library.rules(setup, any_word=True).lexicon
        return next(
            (s for s in self.record.secrets if setup.has_words and not known.accepts(s)), ""
        )

    def about(self, tried: ExplainedTurn) -> str:
        """A guess that was tried."""
        return tried_text(tried.judgement, tried.text)

    def judge_turns(self, stop: Stop) -> Iterator[Turn]:
        """Saves the verdicts when it has them all."""
        self.turns, coach = [], appraiser(stop, self._vocabulary)
        for row in range(len(self.round.guesses)):
            self.turns.append(coach.review(self.round, row))
            if self.ledger and not stop():
                self._save()
            yield self.turns[-1]

    def explain_turns(self, stop: Stop) -> Iterator[Turn]:
        self.lessons = []
        for turn in self.judge_turns(stop):
            self.lessons.append(ExplainedTurn(turn.judgement, lesson_text(turn.judgement)))
            yield turn

    def run(self, stop: Stop) -> Iterator[Turn | Round]:
        """Each turn, and then the coach's game as it grows."""
        yield from self.explain_turns(stop)
        for played in appraiser(stop, self._vocabulary).play_out(self.round.rewound(0)):
            self.rematch = played
            yield played

    def attempt(self, row: int, text: str) -> Work[ExplainedTurn]:
        """Another guess in a row's place. Raises a `Refusal`."""
        situation = self.situation(row)
        guess = self.round.rules.accept(text, situation.nearest.clues)
        return lambda stop: [judge(situation, guess, stop)]

    def _save(self) -> None:
        self.record = _with_verdicts(self.record, self.turns)
        self.player.save_review(self.record)


def _with_verdicts(record: Record, turns: list[Turn]) -> Record:
    return replace(record, skill=mean_skill(turns), verdicts=tuple(map(_verdict, turns)))


def _verdict(turn: Turn) -> Verdict:
    judgement, figures = turn.judgement, (round(turn.cost, 4), round(turn.saved, 4))
    lesson, best = judgement.lesson.value, turn.best.guess
    return Verdict(lesson, turn.skill, turn.luck, best, judgement.forced, *figures)


def _groups(round: Round, row: int, guess: str, number: int) -> list[ReplyGroup]:
    board = round.boards[number].rewound(row)
    return groups_of(board, guess, board.rules.score(guess, round.secrets[number]))


def groups_of(board: Board, guess: str, true: Reply) -> list[ReplyGroup]:
    """The largest first. `true` is the reply that came."""
    rules, offensive = board.rules, board.rules.lexicon.offensive
    groups = [
        ReplyGroup(
            Clue(guess, reply),
            [w for w in words if w not in offensive] if offensive else words,
            len(words),
            reply == true,
        )
        for reply, words in rules.groups(guess, board.likely).items()
    ]
    return sorted(groups, key=lambda group: -group.size)
