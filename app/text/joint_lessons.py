"""The explanation of a guess that was made while several boards were unsolved.

A fault is explained on the board where its cost arose, and its text begins with that board's
number. Any chance that the guess had on another board is given its due.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from app.text.comparison import MOST_CONFUSED, REAL_CHANCE, praise_prefix, why_unlikely
from app.text.position import BoardPhrases, sentence
from core import Board, Suggestion
from core.coach.effects import Effect
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.ledger import GOOD
from core.phrases import a_chance, listed, number, percent, spelled_out

_MOST_LETTERS_NAMED = 3
_MOST_BOARDS_LISTED = 3
_CLEAR_RATIO = 1.2  # from which two numbers of words or of groups are worth setting side by side
_NEGLIGIBLE_RISK = 0.005
_CLEARLY_LIKELIER = 0.05  # the gap from which two chances are worth setting side by side


def joint_lesson_text(judgement: Judgement) -> str:
    """Return a sentence or two on why a guess was good, or on what was wrong with it."""
    if judgement.is_mistake:
        return _Fault(judgement).text()
    return _Praise(judgement).text()


class _Phrases:
    """Phrases about a judged guess that name the boards by their numbers."""

    def __init__(self, judgement: Judgement) -> None:
        assert judgement.joint, "this is for guesses with several boards unsolved"
        self.judgement = judgement
        self.diagnosis = judgement.joint
        self.here = BoardPhrases(judgement.board, seen=[judgement.played.guess])
        """Phrases about the board that the lesson is about."""
        self.played = self.here.name(judgement.played.guess)

    def name(self, word: str) -> str:
        """Return a word in capitals, or "a rare word" if the player wouldn't know it."""
        return self.here.name(word) if self.here.is_known(word) else f"a rare {self.here.noun}"

    def boards(self, boards: Sequence[Board]) -> str:
        """Return a phrase such as "board 2", "boards 1 and 3", "five boards" or "both boards"."""
        if len(boards) == len(self.diagnosis.boards):
            return "both boards" if len(boards) == 2 else f"all {number(len(boards))} boards"
        if len(boards) > _MOST_BOARDS_LISTED:
            return spelled_out(len(boards), "board")
        # Boards with the same replies are equal, so each is found by identity.
        numbers = [
            str(index)
            for index, board in enumerate(self.judgement.boards, 1)
            if any(board is wanted for wanted in boards)
        ]
        return f"{'board' if len(numbers) == 1 else 'boards'} {listed(numbers)}"

    def with_board_number(self, text: str) -> str:
        return f"Board {self.judgement.board_number}: {text}"

    def effects(self, guess: Suggestion) -> list[Effect]:
        return [Effect(board, guess.guess) for board in self.diagnosis.boards]

    def what_it_settles(self, effects: Sequence[Effect]) -> str:
        """Return a verb phrase such as "tells apart the words on boards 1 and 3", or ""."""
        settled = [effect.board for effect in effects if effect.settles]
        return f"tells apart the words on {self.boards(settled)}" if settled else ""


class _Praise(_Phrases):
    """The explanation of a guess that was as good as the best, or nearly."""

    def text(self) -> str:
        judgement = self.judgement
        if judgement.best.risk == 1:
            return "There were more boards than tries, so no guess could have saved the round."
        effects = self.effects(judgement.played)
        attempt = max(effects, key=lambda effect: effect.chance)
        if attempt.chance >= ALL_BUT_CERTAIN:
            return self.with_board_number(self._for_certain_word(attempt, effects))
        if certain_board := self._board_with_certain_word:
            return (
                f"The word on {self.boards([certain_board])} was certain, and could have gone "
                f"first. But here the order made little difference."
            )
        if attempt.chance >= REAL_CHANCE:
            return self._for_attempt(attempt, effects)
        return self._for_probe(effects)

    @property
    def _board_with_certain_word(self) -> Board | None:
        return next((board for board in self.diagnosis.boards if len(board.likely) == 1), None)

    def _for_certain_word(self, attempt: Effect, effects: Sequence[Effect]) -> str:
        helped = [each.board for each in effects if each.is_informative and each is not attempt]
        if not helped:
            return f"{self.played} {_odds(attempt)}."
        return f"{self.played} {_odds(attempt)}, and a free clue for {self.boards(helped)}."

    def _for_attempt(self, attempt: Effect, effects: Sequence[Effect]) -> str:
        praise = praise_prefix(self.judgement)
        odds = f"{self.played} had {a_chance(attempt.chance)} on {self.boards([attempt.board])}"
        if self.judgement.tries == len(effects):
            return f"{praise}: every try had to win a board, and {odds}."
        if settled := self.what_it_settles([each for each in effects if each is not attempt]):
            return f"{praise}: {odds}, and {settled}."
        if attempt.settles and len(attempt.board.likely) > 2:
            return f"{praise}: {odds}, and tells the words there apart."
        return f"{praise}: {odds}."

    def _for_probe(self, effects: Sequence[Effect]) -> str:
        praise = f"{praise_prefix(self.judgement)}: {self.played}"
        took_last_spare_try = self.judgement.tries == len(effects) + 1
        if took_last_spare_try and self.judgement.played.risk == 0:
            return f"{praise} took the last spare try, and made the win certain."
        hardest = max(effects, key=lambda effect: len(effect.board.likely))
        settled_count = sum(effect.settles for effect in effects)
        if hardest.settles or settled_count > 1:
            return f"{praise} {self.what_it_settles(effects)}."
        words = BoardPhrases(hardest.board).count_left
        groups = spelled_out(len(hardest.groups), "group")
        split = f"sorts the {words} on {self.boards([hardest.board])} into {groups}"
        if settled_count:
            return f"{praise} {split}, and {self.what_it_settles(effects)}."
        odds = a_chance(_chance_of_certain_word(effects))
        return f"{praise} {split}, and had {odds} of making a word certain."


class _SplitComparison(NamedTuple):
    """Two verb phrases, on how the played guess and the better one split the same words."""

    weakness: str
    strength: str
    is_complete: bool = False
    """Whether the better guess is said to tell all the words apart."""


class _Fault(_Phrases):
    """The explanation of a mistake."""

    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement)
        self.contrast = self.diagnosis.contrast
        self.better = self.name(self.diagnosis.better.guess)

    def text(self) -> str:
        """Return what was wrong, what was better, and what else was at stake."""
        explain = _EXPLAINERS[self.judgement.lesson]
        sentences = [explain(self), self._risk(), self._certain_word_too()]
        return self.with_board_number(" ".join(filter(None, sentences)))

    # The lessons

    def fixed_opening(self) -> str:
        opening = spelled_out(len(self.contrast.board.clues), "guess")
        if self.diagnosis.was_time_to_win:
            merit = _odds(self.contrast.better)
            if self._what_better_settles and self.diagnosis.better.chance < ALL_BUT_CERTAIN:
                merit += f", and {self._what_better_settles}"
            return (
                f"After {opening}, {self.better} {merit}. "
                f"It was time to play it, not to go on testing new letters with {self.played}."
            )
        noun = self.contrast.board.likely_noun
        absent = self.here.list_symbols(self.diagnosis.absent_letters, "or")
        return (
            f"{self.played} went on testing new letters, but after {opening} no "
            f"{noun} on any board had {absent}. {self._better_in_brief()}"
        )

    def certain_word(self) -> str:
        lead = sentence(f"{self.better} {_odds(self.contrast.better)}")
        others = [each.better for each in self.diagnosis.contrasts if each is not self.contrast]
        helped = [effect.board for effect in others if effect.is_informative]
        is_certain = len(self.contrast.board.likely) == 1
        needed = "It had to be played anyway" if is_certain else "It was almost sure to be needed"
        if settled := self.what_it_settles(others):
            gain = f"{needed}, and {settled} for free."
        elif helped:
            gain = f"{needed}, and is a free clue for {self.boards(helped)}."
        else:
            return f"{lead} {self.played} told you nothing that was worth a guess."
        if self.judgement.played.chance >= REAL_CHANCE:
            return f"{lead} {gain} {self.played} had {self._played_odds}, and could wait."
        return f"{lead} {gain}"

    def wrong_board(self) -> str:
        better = sentence(f"{self.better} {_odds(self.contrast.better)}")
        return f"{better} {self.played} had only {self._played_odds}."

    def missed_win(self) -> str:
        better = sentence(f"{self.better} {_odds(self.contrast.better)}")
        if self._has_no_spare_try:
            return f"{better} No try was left to spare, and {self.played} couldn't win any board."
        helped = [each.board for each in self.diagnosis.shortfalls]
        if helped:
            more = f"told you less about {self.boards(helped)}"
            return f"{better} {self.played} couldn't win any board, and {more}."
        return f"{better} {self.played} couldn't win any board."

    def long_shot(self) -> str:
        played = self.contrast.played
        if played.chance >= REAL_CHANCE:
            fault = f"{self.played} had only {a_chance(played.chance)}"
        else:
            fault = f"{self.played} {why_unlikely(played.guess, self.here.rules.lexicon)}"
        return f"{fault}. {self._better_in_brief()}"

    def ignored_clue(self) -> str:
        guess = self.judgement.played.guess
        row = self.judgement.broken_rows[-1]  # only the latest is cited
        objection = self.here.rules.objection(guess, self.contrast.board.clues[row])
        return f"Row {row + 1} had ruled {self.played} out: {objection}. {self._better_in_brief()}"

    def look_alikes(self) -> str:
        family = self.diagnosis.look_alikes
        assert family, "this lesson is given only if there are look-alikes"
        fault = f"{self.played} tries just one of {self.here.count_family(family)}."
        tested = family.tested_by(self.diagnosis.better.guess)
        merit = "tells you more about them"
        if len(tested) > 1:
            merit = f"tests {self.here.list_symbols(tested)} at once"
        return f"{fault} {self._better_with_more(merit)}"

    def dead_letters(self) -> str:
        letters = list(dict.fromkeys(self.diagnosis.dead_letters))
        verb = "was" if len(letters) == 1 else "were"
        wasted = f"{self.here.list_symbols(letters)}, which {verb} out on every board left"
        return f"{self.played} played {wasted}. {self._better_in_brief()}"

    def weak_split(self) -> str:
        """Return how the guess splits the lesson's board, and how the better one does."""
        comparison = self._compare_splits()
        if comparison is None:
            return self._better_without_a_finer_split()
        fault = f"{self.played} {comparison.weakness}"
        if self.judgement.played.chance >= REAL_CHANCE:
            fault += f", though it had {self._played_odds}"
        if self._has_no_spare_try:
            return f"{fault}. {self._better_with_no_spare_try()}"

        if self._better_settles_several and self.contrast.better.settles:
            return (
                f"{fault}. {self._better_with_more(self._what_better_settles, names_others=True)}"
            )
        merit = comparison.strength
        letters = self.contrast.telling_letters[:_MOST_LETTERS_NAMED]
        # The letters' places may matter too, and then naming the letters would claim too much.
        letters_suffice = self.contrast.is_settled_by(letters) or not comparison.is_complete
        if letters and letters_suffice:
            merit += f" by testing {self.here.list_symbols(letters)}"
        return f"{fault}. {self._better_with_more(merit)}"

    # Their parts

    @property
    def _has_no_spare_try(self) -> bool:
        return self.judgement.tries == len(self.diagnosis.boards)

    @property
    def _what_better_settles(self) -> str:
        return self.what_it_settles([contrast.better for contrast in self.diagnosis.contrasts])

    @property
    def _better_settles_several(self) -> bool:
        return sum(contrast.better.settles for contrast in self.diagnosis.contrasts) > 1

    def _on(self, board: Board) -> str:
        """Return " on board 2" for any board but the lesson's, which needs no naming."""
        return "" if board is self.contrast.board else f" on {self.boards([board])}"

    @property
    def _played_odds(self) -> str:
        """The played guess's best chance, such as "a 25% chance on board 2"."""
        attempt = self.diagnosis.played_attempt
        assert attempt, "this is only for a guess that had a chance"
        return f"{a_chance(attempt.played.chance)}{self._on(attempt.board)}"

    def _compare_splits(self) -> _SplitComparison | None:
        """Compare the two guesses on the lesson's board, by the first measure that shows a gap."""
        if not self.diagnosis.shortfalls:
            return None
        played, better = self.contrast
        words = self.here.count_left

        confused = played.costliest_group
        can_be_listed = len(confused) <= MOST_CONFUSED and all(map(self.here.is_known, confused))
        parts = self.here.rules.groups(better.guess, confused)
        if can_be_listed and len(parts) > 1:
            weakness = f"can't tell {self.here.list_words(confused)} apart"
            if len(parts) < len(confused):
                most_left = number(max(map(len, parts.values())))
                return _SplitComparison(weakness, f"leaves at most {most_left} of them together")
            return _SplitComparison(weakness, "tells them apart", is_complete=True)

        played_most = len(played.largest_group)
        better_most = len(better.largest_group)
        if played_most >= _CLEAR_RATIO * better_most:
            weakness = f"could leave {number(played_most)} of the {words}"
            if not played.is_informative:
                weakness = f"tells you nothing about the {words}"
            if better.settles:
                return _SplitComparison(weakness, "tells them all apart", is_complete=True)
            return _SplitComparison(weakness, f"leaves at most {number(better_most)}")

        if len(better.groups) >= _CLEAR_RATIO * len(played.groups):
            weakness = f"sorts the {words} into {spelled_out(len(played.groups), 'group')}"
            return _SplitComparison(weakness, f"makes {number(len(better.groups))}")
        return None

    def _better_with_more(self, merit: str, *, names_others: bool = False) -> str:
        """Return a sentence on the better guess's merit, and on its chance or its use elsewhere.

        `names_others` says that `merit` already speaks of the other boards.
        """
        attempt = self.diagnosis.better_attempt
        others = [each for each in self.diagnosis.shortfalls if each is not self.contrast]
        lead = f"{self.better} {merit}"
        if attempt.better.chance >= REAL_CHANCE:
            return sentence(f"{lead}, and {_odds(attempt.better)}{self._on(attempt.board)}")
        if others and not names_others:
            return sentence(
                f"{lead}, and helps on {self.boards([each.board for each in others])} too"
            )
        return sentence(lead)

    def _better_in_brief(self) -> str:
        """Return a sentence on the better guess's chance of winning, or else on where it helps."""
        attempt = self.diagnosis.better_attempt
        if self.contrast.board.chance(self.contrast.board.likely[0]) >= ALL_BUT_CERTAIN:
            word = Effect(self.contrast.board, self.contrast.board.likely[0])
            return sentence(f"{self.name(word.guess)} {_odds(word)}")
        if attempt.better.chance >= REAL_CHANCE:
            return sentence(f"{self.better} {_odds(attempt.better)}{self._on(attempt.board)}")
        helped = [each.board for each in self.diagnosis.shortfalls]
        if helped:
            return sentence(f"{self.better} would have told you more on {self.boards(helped)}")
        return self._better_without_a_finer_split()

    def _better_with_no_spare_try(self) -> str:
        """Return a sentence on the better guess, where only a win leaves its clues of any use."""
        attempt = self.diagnosis.better_attempt
        others = [each.better for each in self.diagnosis.contrasts if each is not attempt]
        helped = [effect.board for effect in others if effect.is_informative]
        odds = f"{self.better} {_odds(attempt.better)}{self._on(attempt.board)}"
        if not helped:
            return sentence(f"Every try had to win, and {odds}")
        clue = f"is a clue for {self.boards(helped)} if it does"
        return f"Every try had to win. {sentence(f'{odds}, and {clue}')}"

    def _better_without_a_finer_split(self) -> str:
        """Return a sentence for a guess that is not clearly better on any one board."""
        contrasts = self.diagnosis.contrasts
        yours = _chance_of_certain_word([contrast.played for contrast in contrasts])
        theirs = _chance_of_certain_word([contrast.better for contrast in contrasts])
        if theirs - yours >= _CLEARLY_LIKELIER:
            odds = f"{a_chance(theirs)} of making some word certain"
            return sentence(f"{self.better} had {odds}, and {self.played} {percent(yours)}")
        helped = [each.board for each in self.diagnosis.shortfalls]
        if helped:
            where = self._on(helped[0]) if len(helped) == 1 else f" on {self.boards(helped)}"
            return f"{self.played} was a fair guess, but {self.better} tells a little more{where}."
        saving = self.judgement.played.expected - self.diagnosis.better.expected
        return (
            f"{self.played} tells about as much as {self.better}, but played out to the end it "
            f"takes {saving:.2f} of a guess longer."
        )

    def _risk(self) -> str:
        """Return a sentence on the risk of losing, if that is much of the cost."""
        if not self.diagnosis.ran_needless_risk:
            return ""
        risk = self.judgement.played.risk
        lower_risk = self.diagnosis.better.risk
        instead = "none" if lower_risk < _NEGLIGIBLE_RISK else percent(lower_risk)
        could_have_won = bool(self.diagnosis.boards_that_it_fits)
        if risk == 1 and could_have_won:
            return f"{self.played} would lose the round unless a rare word was the answer."
        if risk == 1:
            hope = "would have won it" if lower_risk == 0 else f"left {a_chance(1 - lower_risk)}"
            return f"That lost the round, and {self.better} {hope}."
        return f"{self.played} ran {a_chance(risk)} of losing, and {self.better} {instead}."

    def _certain_word_too(self) -> str:
        """Return a reminder of the certain word, if the lesson sets the guess beside another."""
        is_beside_runner_up = self.diagnosis.better is self.diagnosis.runner_up
        if not is_beside_runner_up or self.diagnosis.cost_of_the_order < GOOD:
            return ""
        best = max(self.effects(self.diagnosis.best), key=lambda effect: effect.chance)
        return f"Better still, first play {self.name(best.guess)}{self._on(best.board)}."


def _odds(effect: Effect) -> str:
    """Return a guess's chance on a board, as words that follow its name."""
    if effect.chance and len(effect.board.likely) == 1:
        return f"was the only {effect.board.likely_noun} left"
    if effect.chance >= ALL_BUT_CERTAIN:
        return "was all but certain"
    return f"had {a_chance(effect.chance)}"


def _chance_of_certain_word(effects: Sequence[Effect]) -> float:
    """Return the chance that a guess leaves one word on some board that is now in doubt."""
    in_doubt = [effect for effect in effects if len(effect.board.likely) > 1]
    return 1 - prod(1 - effect.chance_of_certain_word for effect in in_doubt)


_EXPLAINERS: dict[Lesson, Callable[[_Fault], str]] = {
    Lesson.FIXED_OPENING: _Fault.fixed_opening,
    Lesson.CERTAIN_WORD: _Fault.certain_word,
    Lesson.WRONG_BOARD: _Fault.wrong_board,
    Lesson.ONE_BOARD: _Fault.weak_split,
    Lesson.LONG_SHOT: _Fault.long_shot,
    Lesson.IGNORED_CLUE: _Fault.ignored_clue,
    Lesson.TRAP: _Fault.look_alikes,
    Lesson.TOO_EAGER: _Fault.look_alikes,
    Lesson.MISSED_WIN: _Fault.missed_win,
    Lesson.DEAD_LETTERS: _Fault.dead_letters,
    Lesson.WEAK_SPLIT: _Fault.weak_split,
}
