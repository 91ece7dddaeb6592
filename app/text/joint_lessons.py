"""The explanation of a guess that was made while several boards were unsolved.

A fault is explained on the board where its cost arose, and its text begins with that board's
number. Any chance that the guess had on another board is given its due.
"""

from collections.abc import Callable, Sequence
from math import prod

from app.text.comparison import MOST_CONFUSED, REAL_CHANCE, praise_prefix, why_unlikely
from app.text.position import BoardPhrases, sentence
from core import Board, Suggestion
from core.coach.effects import Effect
from core.coach.joint_lessons import ALL_BUT_CERTAIN, Contrast
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.phrases import a_chance, listed, number, percent, spelled_out

_MOST_LETTERS_NAMED = 3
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

    def boards(self, boards: Sequence[Board]) -> str:
        """Return "board 2", "boards 1 and 3" or, for every unsolved one, "all three boards"."""
        if len(boards) == len(self.diagnosis.boards):
            return "both boards" if len(boards) == 2 else f"all {number(len(boards))} boards"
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
                f"first. But {self.played} was about as good then as later."
            )
        if attempt.chance >= REAL_CHANCE:
            return self._for_attempt(attempt, effects)
        return self._for_probe(effects)

    @property
    def _board_with_certain_word(self) -> Board | None:
        return next((board for board in self.diagnosis.boards if len(board.likely) == 1), None)

    def _for_certain_word(self, attempt: Effect, effects: Sequence[Effect]) -> str:
        board = attempt.board
        is_the_only_one = len(board.likely) == 1
        odds = f"the only {board.likely_noun} left" if is_the_only_one else "all but certain"
        helped = [each.board for each in effects if each.is_informative and each is not attempt]
        if not helped:
            return f"{self.played} was {odds}."
        return f"{self.played} was {odds}, and a free clue for {self.boards(helped)}."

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
        if settled := self.what_it_settles(effects):
            return f"{praise} {settled}."
        hardest = max(effects, key=lambda effect: len(effect.board.likely))
        words = BoardPhrases(hardest.board).count_left
        groups = spelled_out(len(hardest.groups), "group")
        split = f"sorts the {words} on {self.boards([hardest.board])} into {groups}"
        odds = a_chance(_chance_of_certain_word(effects))
        return f"{praise} {split}, and had {odds} of making a word certain."


class _Fault(_Phrases):
    """The explanation of a mistake."""

    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement)
        self.contrast = self.diagnosis.contrast
        self.better = self.here.name(self.diagnosis.better.guess)

    def text(self) -> str:
        """Return what was wrong, what was better, and what else was at stake."""
        explain = _EXPLAINERS[self.judgement.lesson]
        sentences = [explain(self), self._risk(), self._certain_word_too()]
        return self.with_board_number(" ".join(filter(None, sentences)))

    # The lessons

    def fixed_opening(self) -> str:
        opening = spelled_out(len(self.contrast.board.clues), "guess")
        if self.diagnosis.was_time_to_win:
            return (
                f"After {opening}, {self.better} {self._odds(self.contrast.better)}. "
                f"{self.played} went on testing new letters, when a try to win would test some too."
            )
        absent = self.here.list_symbols(self.diagnosis.absent_letters, "or")
        return (
            f"{self.played} went on testing new letters, but after {opening} no "
            f"{self.contrast.board.likely_noun} on any board had {absent}. {self._why_better()}"
        )

    def certain_word(self) -> str:
        lead = sentence(f"{self.better} {self._odds(self.contrast.better)}")
        if self.judgement.played.chance >= REAL_CHANCE:
            lead = f"{self.played} {self._played_odds}, but could wait. {lead}"
        others = [each.better for each in self.diagnosis.contrasts if each is not self.contrast]
        if settled := self.what_it_settles(others):
            return f"{lead} It had to be played anyway, and {settled} at no cost."
        helped = [effect.board for effect in others if effect.is_informative]
        if helped:
            return (
                f"{lead} It had to be played anyway, and is a free clue for {self.boards(helped)}."
            )
        return f"{lead} It had to be played anyway, and {self.played} may not have been needed."

    def wrong_board(self) -> str:
        played = f"{self.played} {self._played_odds}"
        return f"{played}. Here, {self.better} {self._odds(self.contrast.better)}."

    def missed_win(self) -> str:
        better = f"{self.better} {self._odds(self.contrast.better)}"
        tries = self.judgement.tries
        if tries == len(self.diagnosis.boards):
            left = spelled_out(tries, "try")
            return f"With {left} for as many boards, {self.played} had to win one, and couldn't."
        if not self.diagnosis.shortfalls:
            return f"{self.played} couldn't win any board. {sentence(f'{better} here')}"
        return f"{self.played} couldn't win any board. {sentence(better + ' here, and tells more')}"

    def long_shot(self) -> str:
        played = self.contrast.played
        if not played.fits:
            fault = f"{self.played} was a long shot on another board"
        elif played.chance >= REAL_CHANCE:
            fault = f"{self.played} had only {a_chance(played.chance)}"
        else:
            fault = f"{self.played} {why_unlikely(played.guess, self.here.rules.lexicon)}"
        return f"{fault}. {self._why_better()}"

    def ignored_clue(self) -> str:
        rules = self.here.rules
        guess = self.judgement.played.guess
        row = self.judgement.broken_rows[-1]  # only the latest is cited
        objection = rules.objection(guess, self.contrast.board.clues[row])
        return f"Row {row + 1} had ruled {self.played} out: {objection}. {self._why_better()}"

    def look_alikes(self) -> str:
        family = self.diagnosis.look_alikes
        assert family, "this lesson is given only if there are look-alikes"
        fault = f"{self.played} tries just one of {self.here.count_family(family)}."
        tested = family.tested_by(self.diagnosis.better.guess)
        if len(tested) > 1:
            return f"{fault} {self.better} tests {self.here.list_symbols(tested)} at once."
        return f"{fault} {self._why_better()}"

    def one_board(self) -> str:
        served = [each.board for each in self.diagnosis.shortfalls]
        settled = self.what_it_settles([each.better for each in self.diagnosis.contrasts])
        merit = f"is a probe that {self._advantage(self.contrast)}"
        if len(served) > 1:
            merit = f"is a probe that tells you more on {self.boards(served)}"
        if self.contrast.better.settles:
            merit = f"is a probe that {settled}"
        return f"{self._weakness()} {self.better} {merit}."

    def dead_letters(self) -> str:
        letters = list(dict.fromkeys(self.diagnosis.dead_letters))
        verb = "was" if len(letters) == 1 else "were"
        wasted = f"{self.here.list_symbols(letters)}, which {verb} out on every board left"
        return f"{self.played} played {wasted}. {self._why_better()}"

    def weak_split(self) -> str:
        if not self.diagnosis.shortfalls:
            return self._why_better_without_a_finer_split()
        return f"{self._weakness()} {self._why_better()}"

    # Their parts

    def _odds(self, effect: Effect) -> str:
        """Return a guess's chance on a board, as words that follow its name."""
        if effect.chance and len(effect.board.likely) == 1:
            return f"was the only {effect.board.likely_noun} left"
        if effect.chance >= ALL_BUT_CERTAIN:
            return "was all but certain"
        return f"had {a_chance(effect.chance)}"

    def _where(self, board: Board) -> str:
        return "here" if board is self.contrast.board else f"on {self.boards([board])}"

    @property
    def _played_odds(self) -> str:
        """The played guess's best chance, such as "had a 25% chance on board 2"."""
        attempt = self.diagnosis.attempt
        assert attempt, "this is only for a guess that had a chance"
        return f"{self._odds(attempt.played)} {self._where(attempt.board)}"

    def _weakness(self) -> str:
        """Return a sentence on what the played guess leaves in doubt on the lesson's board."""
        effect = self.contrast.played
        confused = effect.costliest_group
        can_be_listed = len(confused) <= MOST_CONFUSED and all(map(self.here.is_known, confused))
        if can_be_listed:
            weakness = f"can't tell {self.here.list_words(confused)} apart"
        elif not effect.is_informative:
            weakness = f"gets the same reply from all {self.here.count_left} here"
        else:
            most_left = number(len(effect.largest_group))
            weakness = f"could leave {most_left} of the {self.here.count_left} here"
        if self.judgement.played.chance >= REAL_CHANCE:
            return f"{self.played} {self._played_odds}, but {weakness}."
        return f"{self.played} {weakness}."

    def _advantage(self, contrast: Contrast) -> str:
        """Return a verb phrase on the better guess's split, and on the letters that make it."""
        split = self._finer_split(contrast)
        letters = contrast.telling_letters[:_MOST_LETTERS_NAMED]
        if not letters:
            return split
        return f"{split}, by testing {self.here.list_symbols(letters)}"

    def _finer_split(self, contrast: Contrast) -> str:
        """Return a verb phrase on how the better guess splits one board, beside the played one."""
        played, better = contrast
        is_lessons_board = contrast is self.contrast
        where = "" if is_lessons_board else f" {self._where(contrast.board)}"
        if better.settles:
            return f"tells all the words {self._where(contrast.board)} apart"
        if len(better.largest_group) < len(played.largest_group):
            most_left = number(len(better.largest_group))
            return f"leaves {most_left} at most{where} to your {number(len(played.largest_group))}"
        if len(better.groups) > len(played.groups):
            groups = spelled_out(len(better.groups), "group")
            return f"makes {groups}{where} to your {number(len(played.groups))}"
        return f"separates the likelier words{where} better"

    def _why_better(self) -> str:
        """Return a sentence on the better guess's chance of winning, and on what it tells."""
        diagnosis = self.diagnosis
        merits = []
        attempt = diagnosis.best_chance
        if attempt.better.chance >= REAL_CHANCE and attempt.better.chance == attempt.played.chance:
            merits.append("had the same chance")
        elif attempt.better.chance >= REAL_CHANCE:
            merits.append(f"{self._odds(attempt.better)} {self._where(attempt.board)}")
        worst = diagnosis.worst_shortfall
        if diagnosis.shortfalls:
            merits.append(self._advantage(worst))
        others = [each.board for each in diagnosis.shortfalls if each is not worst]
        if not merits:
            return self._why_better_without_a_finer_split()
        text = sentence(f"{self.better} {', and '.join(merits)}")
        if others and len(merits) == 1:
            return f"{text} It tells you more on {self.boards(others)} too."
        return text

    def _why_better_without_a_finer_split(self) -> str:
        """Return a sentence for a guess that is no better on any one board by a simple measure."""
        contrasts = self.diagnosis.contrasts
        yours = _chance_of_certain_word([contrast.played for contrast in contrasts])
        theirs = _chance_of_certain_word([contrast.better for contrast in contrasts])
        if theirs - yours >= _CLEARLY_LIKELIER:
            return (
                f"{self.better} had {a_chance(theirs)} of making a word certain, "
                f"to {percent(yours)} for {self.played}."
            )
        return (
            f"{self.better} tells you about as much as {self.played}, but the words that it "
            "leaves are better clues for each other's boards."
        )

    def _risk(self) -> str:
        """Return a sentence on the risk of losing, if that is much of the cost."""
        if not self.diagnosis.ran_needless_risk:
            return ""
        risk = self.judgement.played.risk
        lower_risk = self.diagnosis.better.risk
        instead = "none" if lower_risk < _NEGLIGIBLE_RISK else percent(lower_risk)
        if risk == 1:
            hope = "would have won it" if lower_risk == 0 else f"left {a_chance(1 - lower_risk)}"
            return f"That lost the round, and {self.better} {hope}."
        return f"{self.played} ran {a_chance(risk)} of losing, and {self.better} {instead}."

    def _certain_word_too(self) -> str:
        """Return a reminder of the certain word, if the lesson sets the guess beside another."""
        if self.diagnosis.better is not self.diagnosis.runner_up:
            return ""
        best = max(self.effects(self.diagnosis.most_telling_best), key=lambda effect: effect.chance)
        return f"Better still, first play {self.here.name(best.guess)} {self._where(best.board)}."


def _chance_of_certain_word(effects: Sequence[Effect]) -> float:
    """Return the chance that a guess leaves one word on some board that is now in doubt."""
    in_doubt = [effect for effect in effects if len(effect.board.likely) > 1]
    return 1 - prod(1 - effect.chance_of_certain_word for effect in in_doubt)


_EXPLAINERS: dict[Lesson, Callable[[_Fault], str]] = {
    Lesson.FIXED_OPENING: _Fault.fixed_opening,
    Lesson.CERTAIN_WORD: _Fault.certain_word,
    Lesson.WRONG_BOARD: _Fault.wrong_board,
    Lesson.ONE_BOARD: _Fault.one_board,
    Lesson.LONG_SHOT: _Fault.long_shot,
    Lesson.IGNORED_CLUE: _Fault.ignored_clue,
    Lesson.TRAP: _Fault.look_alikes,
    Lesson.TOO_EAGER: _Fault.look_alikes,
    Lesson.MISSED_WIN: _Fault.missed_win,
    Lesson.DEAD_LETTERS: _Fault.dead_letters,
    Lesson.WEAK_SPLIT: _Fault.weak_split,
}
