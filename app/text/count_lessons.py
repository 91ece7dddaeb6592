"""The explanation of a guess in a game whose replies are only counts, such as Jotto or Mastermind.

It has up to four parts: a deduction that was there to be made, what the guess did, what the best
guess would do, and any risk of losing.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter

from app.text.comparison import (
    MOST_CONFUSED,
    NEARLY_AS_GOOD,
    REAL_CHANCE,
    WELL_CHOSEN,
    GuessComparison,
    praise_prefix,
    why_unlikely,
)
from app.text.deductions import claims_text, deduction_text, facts_text
from app.text.position import sentence
from core.coach.count_lessons import absent_symbols, changed_places
from core.coach.deductions import (
    deductions,
    facts_of,
    latest_deductions,
    place_claims,
    symbol_claims,
)
from core.coach.facts import Fact
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.risk import ran_needless_risk
from core.coach.thresholds import ALL_BUT_CERTAIN, FEW_CANDIDATES
from core.phrases import a_chance, listed, number, ordinal, percent, spelled_out

_LONGEST_LESSON = 280
"""The characters that fit the four lines which a review has for a lesson, at 80 columns."""

_MOST_SYMBOLS_NAMED = 3
_MOST_PLACES_NAMED = 2
_MOST_LETTERS_COMPARED = 2

_SHARES_IN_WORDS = {"about half": (0.4, 0.6), "about a third": (0.27, 0.4)}
"""The least and the greatest share of the candidates that each phrase stands for."""


def count_lesson_text(judgement: Judgement) -> str:
    """Return why a guess after the first was good, or what was wrong with it."""
    lesson = _CountLesson(judgement)
    if judgement.lesson is Lesson.GOOD:
        essentials = lesson.praise()
        in_full = f"{lesson.latest_deduction()} {essentials}".strip()
    else:
        essentials = f"{count_fault_text(judgement)} {lesson.remedy()}"
        in_full = f"{essentials} {lesson.further_help()}".strip()
    return in_full if len(in_full) <= _LONGEST_LESSON else essentials


def count_fault_text(judgement: Judgement) -> str:
    """Return what was wrong with a guess, without naming a better one."""
    return _FAULTS[judgement.lesson](_CountLesson(judgement))


def opener_reason(judgement: Judgement) -> str:
    """Return a clause on why a first guess tells less than the best one, or "" if none is plain."""
    rules = judgement.rules
    played = dict.fromkeys(judgement.played.guess)
    best = dict.fromkeys(judgement.best.guess)
    if rules.positional:
        name = rules.capital(judgement.played.guess)
        symbols = listed(map(rules.name, played))
        return f"{name} tests only {symbols}" if len(played) < len(best) else ""

    word_counts = judgement.symbols.counts
    own = sorted((letter for letter in played if letter not in best), key=word_counts.__getitem__)
    passed_over = [
        letter for letter, _ in word_counts.most_common() if letter in best and letter not in played
    ]
    rarest = own[:_MOST_LETTERS_COMPARED]
    commonest = passed_over[:_MOST_LETTERS_COMPARED]
    if not rarest or not commonest or word_counts[rarest[-1]] >= word_counts[commonest[-1]]:
        return ""
    verb = "are" if len(rarest) > 1 else "is"
    rare_names = listed(map(rules.name, rarest))
    common_names = listed(map(rules.name, commonest))
    return f"{rare_names} {verb} rarer than {common_names}, and common letters tell you more"


def has_count_lesson(judgement: Judgement) -> bool:
    """Whether a guess is one that this module explains."""
    if judgement.counts is None or judgement.opening:
        return False
    return judgement.lesson is Lesson.GOOD or judgement.lesson in _FAULTS


class _CountLesson(GuessComparison):
    """Builds the parts of one guess's explanation."""

    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement)
        assert judgement.counts, "this is for games whose replies are counts"
        self._diagnosis = judgement.counts
        self._guess = judgement.played.guess
        self._every_candidate = f"every {self.board.likely_noun} left"
        self._the_candidates = f"the {self.board.likely_noun}s left"

    # Deductions

    def further_help(self) -> str:
        """Return what else the rows had to tell a player who made a mistake, or ""."""
        was_ruled_out = self.judgement.lesson in (Lesson.IGNORED_CLUE, Lesson.MISSED_WIN)
        if was_ruled_out and self.judgement.best.chance >= ALL_BUT_CERTAIN:
            return self._way_to_the_secret()
        deduction = "" if self._fault_cites_a_deduction else self.latest_deduction()
        return f"Worth noting: {deduction}" if deduction else ""

    @property
    def _fault_cites_a_deduction(self) -> bool:
        match self.judgement.lesson:
            case Lesson.IGNORED_CLUE | Lesson.MISSED_WIN:
                return self._diagnosis.refutation is not None
            case Lesson.WEAK_SPLIT:
                return self._diagnosis.misplacement is not None
            case lesson:
                return lesson is Lesson.MISSED_DEDUCTION

    def _way_to_the_secret(self) -> str:
        """Return a sentence that gathers the symbols deduced to be in and out, or ""."""
        known = facts_of(deductions(self.board))
        inside = sorted({fact.symbol for fact in known if fact.present})
        outside = sorted(absent_symbols(self.board))
        steps = []
        if inside:
            steps.append(f"keep {self.list_symbols(inside)}")
        if outside:
            steps.append(f"cross off {self.list_symbols(outside)}")
        return f"To find it, {', and '.join(steps)}." if steps else ""

    def latest_deduction(self) -> str:
        """Return what the row before the guess made it possible to deduce, or ""."""
        for step in latest_deductions(self.board):
            is_obvious = any(tally.true_count == self.rules.length for tally in step.tallies)
            news = tuple(filter(self._is_news, step.facts))
            if news and not is_obvious:
                return deduction_text(step._replace(facts=news), self.rules)
        return ""

    def _is_news(self, fact: Fact) -> bool:
        """Whether a fact is a real step forward, and one that no reply shows directly."""
        if fact.place is not None:
            return fact.present
        if fact.copies > 1:
            return fact.present and len(fact.rows) > 1
        return fact.symbol not in self.board.marks

    # Good guesses

    def praise(self) -> str:
        judgement = self.judgement
        if judgement.played.chance >= ALL_BUT_CERTAIN:
            return f"{self.played} {self.describe_chance(judgement.played)}."
        tells_them_apart = judgement.played.largest_group == 1
        praise = f"{praise_prefix(judgement)}: {self.played}"
        had_no_choice = judgement.forced or self._was_last_try
        if had_no_choice and judgement.played.candidate and not self.few_are_left:
            return f"{self.played} fits every row, and was as good a try as any."
        if had_no_choice or (self.few_are_left and judgement.played.candidate):
            if tells_them_apart and not had_no_choice:
                return f"{self.what_was_left()} {praise} could win, and tells the others apart."
            merit = "as good a try as any" if judgement.cost < WELL_CHOSEN else "a fair try"
            return f"{self.what_was_left()} {self.played} was {merit}."

        if tells_them_apart:
            merit = f"gets a different reply from {self._every_candidate}"
        elif questions := self._diagnosis.open_questions(self._guess):
            merit = self._tests_with_reason(questions)
        else:
            merit = f"leaves at most {spelled_out(judgement.played.largest_group, self.noun)}"
        if judgement.broken_rows:
            return f"{praise} couldn't win, but {merit}."
        return f"{praise} fits every row, and {merit}."

    # What a guess tests

    def _tests_with_reason(self, questions: Sequence[Fact]) -> str:
        """Return what a guess tests, with what makes those things worth testing."""
        named = _first_few(questions)
        if named[0].place is not None:
            return self._tests_places(named)
        tests = f"tests {claims_text(named, self.rules)}"
        each_is = "each" if len(named) > 1 else "which is"
        shares = [self._diagnosis.share(claim) for claim in named]
        for words, (least, most) in _SHARES_IN_WORDS.items():
            if all(least <= share <= most for share in shares):
                return f"{tests}, {each_is} in {words} of {self._the_candidates}"
        if all(claim.symbol not in "".join(self.board.guesses) for claim in named):
            return f"{tests}, which no row had tried"
        verb = "were" if len(named) > 1 else "was"
        return f"{tests}, which {verb} still in doubt"

    def _tests_places(self, claims: Sequence[Fact]) -> str:
        """Return a verb phrase like "tries red in a new place" or "asks whether red is first"."""
        symbols = [claim.symbol for claim in claims]
        were_played = set(symbols) <= set("".join(self.board.guesses))
        were_played_there = any(claim.holds(row) for claim in claims for row in self.board.guesses)
        if were_played_there or not were_played:
            return f"asks whether {facts_text(claims, self.rules)}"
        places = "new places" if len(claims) > 1 else "a new place"
        return f"tries {self.list_symbols(symbols)} in {places}"

    # What the best guess would do

    def remedy(self) -> str:
        """Return what the best guess does better, and what that does to any risk of losing."""
        played = self.judgement.played
        best = self.judgement.best
        advantage = self._advantage()
        if self._was_last_try or not ran_needless_risk(played, best):
            return advantage
        best_risk = percent(best.risk)
        if self.judgement.lesson is Lesson.TRAP:  # the fault has given the guess's own risk
            safety = f"cuts the risk to {best_risk}" if best.risk else "leaves no risk of losing"
            return f"{advantage} That {safety}."
        risks = f"{percent(played.risk)} with {self.played}, and {best_risk} with {self.best}"
        return f"{advantage} The risk of losing was {risks}."

    def _advantage(self) -> str:
        judgement = self.judgement
        best = judgement.best
        if self._was_last_try or best.chance >= ALL_BUT_CERTAIN or len(self.board.likely) <= 2:
            return sentence(self.best_guess_chance())

        merits = []
        if best.chance >= REAL_CHANCE and best.chance > judgement.played.chance:
            # Against an opponent, "winning" would be read as winning the duel or the match.
            outcome = "being right" if self.judgement.race else "winning"
            merits.append(f"had {a_chance(best.chance)} of {outcome}")
        if split := self._how_best_splits():
            merits.append(split)
        if not merits:
            merits.append("tells no more at once, but finishes sooner on average")
        return sentence(f"{self.best_as_subject} {', and '.join(merits)}")

    def _how_best_splits(self) -> str:
        """Return a verb phrase on why the best guess's reply tells more, or "" if it doesn't."""
        judgement = self.judgement
        best = judgement.best
        if best.largest_group == 1:
            return f"gets a different reply from {self._every_candidate}"
        if best.information <= judgement.played.information:
            return ""
        questions = self._diagnosis.open_questions(best.guess, unlike=self._guess)
        named = _first_few(questions)
        tests_only_places = all(claim.place is not None for claim in named)
        # Every guess tests some places, so they don't show what sets a better split apart.
        if not named or (tests_only_places and judgement.lesson is Lesson.WEAK_SPLIT):
            return self._how_best_narrows()
        tested_one_thing = judgement.lesson in (Lesson.ONE_CHANGE, Lesson.ONE_COLOR)
        if tested_one_thing and len(named) > 1 and not tests_only_places:
            return f"tests {claims_text(named, self.rules)} at once"
        if tested_one_thing and not tests_only_places:  # naming one test would be no cure for that
            return self._how_best_narrows()
        return self._tests_with_reason(questions)

    def _how_best_narrows(self) -> str:
        """Return a verb phrase on the best guess's finer split, when no one symbol explains it."""
        if not self._leaves_a_clearly_larger_group:
            return f"splits {self._the_candidates} more evenly"
        best_most = spelled_out(self.judgement.best.largest_group, self.noun)
        return f"leaves at most {best_most}, whatever its reply"

    # Faults

    def known_score(self) -> str:
        reply = self._diagnosis.known_reply
        assert reply
        score = self.rules.name_reply(reply)
        return (
            f"The earlier rows already gave {self.played}'s score of {score}: {self._why_known()}."
        )

    def _why_known(self) -> str:
        """Return a clause on why the guess's reply was certain, as simple as can be found."""
        by_the_list = f"{self._every_candidate} gives it that reply"
        if self.rules.positional:
            return by_the_list
        claims = symbol_claims(self._guess)

        def changes(row: int) -> int:
            return changed_places(self.rules, self._guess, self.board.guesses[row])

        row = min(range(len(self.board.clues)), key=changes)
        if changes(row) == 0:
            return f"it has the same letters as row {row + 1}"
        if facts := self._diagnosis.settled(claims):
            return facts_text(facts, self.rules)
        differences = sorted(set(claims) ^ set(symbol_claims(self.board.guesses[row])))
        if facts := self._diagnosis.settled(differences):
            return f"it is row {row + 1} {self._swap(row)}, and {facts_text(facts, self.rules)}"
        if changes(row) == 1 and not any(map(self._diagnosis.share, differences)):
            neither = f"none of {self._the_candidates} has either"
            return f"it is row {row + 1} {self._swap(row)}, and {neither}"
        if any(map(self._diagnosis.doubt, claims)):
            return by_the_list
        shared = [claim for claim in claims if self._diagnosis.share(claim)]
        if not shared:
            return f"none of {self._the_candidates} has any of its letters"
        letters = claims_text(shared, self.rules)
        return f"{self._every_candidate} has {letters}, and none of its other letters"

    def _swap(self, row: int) -> str:
        """Return how the guess differs from an earlier row, such as "with K for E"."""
        earlier = self.board.guesses[row]
        if self.rules.positional:
            [claim] = set(place_claims(self._guess)) - set(place_claims(earlier))
            place = f"{ordinal(claim.place or 0)} {self.rules.symbol_name}"
            return f"with its {place} changed to {self.rules.name(claim.symbol)}"
        claims = symbol_claims(self._guess)
        earlier_claims = symbol_claims(earlier)
        added = [claim for claim in claims if claim not in earlier_claims]
        dropped = [claim for claim in earlier_claims if claim not in claims]
        return f"with {claims_text(added, self.rules)} for {claims_text(dropped, self.rules)}"

    def one_change(self) -> str:
        row = self._diagnosis.row_changed_once
        assert row is not None
        changed_row = f"row {row + 1} {self._swap(row)}"
        return f"{self.played} is just {changed_row}, so it tests only that one change."

    def one_color(self) -> str:
        name = self.rules.name(self._diagnosis.lone_color)
        if len(set(self._guess)) == 1:
            question = f"how many {self.rules.symbol_name}s are {name}"
            return f"{self.played} asks only {question}, and can't show where anything goes."
        return f"{self.played} brings in only {name}, and spends every spare place on it."

    def missed_deduction(self) -> str:
        step = self._diagnosis.missed_deduction
        assert step
        wasted = self._diagnosis.wasted_symbols
        facts = [fact for fact in step.facts if fact.rules_out_symbol and fact.symbol in wasted]
        symbols = [fact.symbol for fact in facts]
        places = spelled_out(sum(map(wasted.count, symbols)), "place")
        working = deduction_text(step._replace(facts=tuple(facts)), self.rules)
        return f"{working} Yet {self.played} spent {places} on {self.list_symbols(symbols)}."

    def dead_letters(self) -> str:
        return self.describe_wasted_places(self._diagnosis.wasted_symbols)

    def ruled_out(self) -> str:
        """Return why the guess couldn't win: by a deduction, or else by one row's reply."""
        if step := self._diagnosis.refutation:
            return f"{deduction_text(step, self.rules)} That ruled {self.played} out."
        if not self.judgement.broken_rows:
            return self.long_shot()
        row = self.judgement.broken_rows[-1]
        objection = self.rules.objection(self._guess, self.board.clues[row])
        return f"Row {row + 1} ruled {self.played} out: if it were the {self.noun}, {objection}."

    def long_shot(self) -> str:
        return f"{self.played} {why_unlikely(self._guess, self.rules.lexicon)}."

    def trap(self) -> str:
        stranded = self._diagnosis.stranded
        assert self.judgement.tries
        tries_after = spelled_out(self.judgement.tries - 1, "try")
        can_name_them = len(stranded) <= MOST_CONFUSED and all(map(self.is_known, stranded))
        words = (
            self.list_words(stranded) if can_name_them else spelled_out(len(stranded), self.noun)
        )
        risk = a_chance(self.judgement.played.risk)
        return f"{self.played} could leave {words} with {tries_after} to go: {risk} of losing."

    def _confusion(self) -> str:
        """Return a sentence that names the most words which give the guess one reply, or ""."""
        group = max(self.judgement.played_groups.values(), key=len)
        known = self.known_among(group)
        if not known or len(self.board.likely) > FEW_CANDIDATES:
            return ""
        names = [self.name(word) for word in known[:MOST_CONFUSED]]
        unnamed_count = len(group) - len(names)
        if unnamed_count:
            names.append(spelled_out(unnamed_count, f"other {self.noun}"))
        return f"{self.played} can't tell {listed(names)} apart."

    def doubled(self) -> str:
        symbol = self.judgement.doubled
        claim = Fact(symbol, present=True, copies=self._guess.count(symbol))
        return self._tests_what_is_settled([claim])

    def rare_letters(self) -> str:
        claims = [Fact(letter, present=True) for letter in self.judgement.symbols.rare_letters]
        return self._tests_what_is_settled(claims)

    def _tests_what_is_settled(self, claims: Sequence[Fact]) -> str:
        """Return a sentence on claims of the guess that are all seldom true, or all usually."""
        likely = self.board.likely
        most_having = max(sum(map(claim.holds, likely)) for claim in claims)
        is_certain = not any(map(self._diagnosis.doubt, claims))
        tests = f"{self.played} tests {claims_text(claims, self.rules)}"
        if self._diagnosis.is_probable(claims[0]):
            how_many = "all" if is_certain else "most"
            return f"{tests}, which {how_many} of {self._the_candidates} have anyway."
        if not most_having:
            return f"{tests}, which none of {self._the_candidates} has."
        how_few = "each in no more than" if len(claims) > 1 else "which is in only"
        return f"{tests}, {how_few} {number(most_having)} of the {self.count_left} left."

    def weak_split(self) -> str:
        """Return the plainest reason that a guess with no particular fault falls short."""
        judgement = self.judgement
        if self._was_last_try or judgement.played.largest_group == 1:
            return f"{self.played} {self.describe_chance(judgement.played)}."
        return (
            self._misplacement()
            or self._confusion()
            or self._row_not_followed_up()
            or self._idle_symbol()
            or self._uneven_split()
            or self._shortfall()
        )

    def _misplacement(self) -> str:
        step = self._diagnosis.misplacement
        if step is None:
            return ""
        pegs = "them" if len(step.facts) > 1 else "it"
        return f"{deduction_text(step, self.rules)} Yet {self.played} puts {pegs} there."

    def _row_not_followed_up(self) -> str:
        row = self._diagnosis.row_not_followed_up
        if row is None:
            return ""
        earlier = self.rules.capital(self.board.guesses[row])
        return f"{self.played} doesn't ask which letters of {earlier} scored."

    def _idle_symbol(self) -> str:
        idle = self._diagnosis.idle_claims
        return self._tests_what_is_settled(idle[:1]) if idle else ""

    def _uneven_split(self) -> str:
        """Return a sentence on the reply that too many candidates would give the guess, or ""."""
        if self.judgement.cost < NEARLY_AS_GOOD or not self._leaves_a_clearly_larger_group:
            return ""
        reply, group = max(self.judgement.played_groups.items(), key=lambda item: len(item[1]))
        score = self.rules.name_reply(reply)
        sharing = f"{number(len(group))} of the {self.count_left}"
        return f"{self.played} leaves one large group: {sharing} give it a score of {score}."

    def _shortfall(self) -> str:
        if self.judgement.cost < NEARLY_AS_GOOD:
            return f"{self.played} was nearly as good as the best guess."
        return f"{self.played} has no one clear fault, but there was a quicker way."


def _first_few(claims: Sequence[Fact]) -> list[Fact]:
    """Return the first few claims about symbols, or else about places, one for each symbol."""
    of_symbols = [claim for claim in claims if claim.place is None]
    first_by_symbol: dict[str, Fact] = {}
    for claim in of_symbols or claims:
        first_by_symbol.setdefault(claim.symbol, claim)
    firsts = list(first_by_symbol.values())
    if of_symbols:
        # "A second O" comes last, so that it isn't read as going with the letters after it.
        return sorted(firsts[:_MOST_SYMBOLS_NAMED], key=attrgetter("copies"))
    return sorted(firsts[:_MOST_PLACES_NAMED], key=attrgetter("place"))


_FAULTS: dict[Lesson, Callable[[_CountLesson], str]] = {
    Lesson.LONG_SHOT: _CountLesson.long_shot,
    Lesson.KNOWN_SCORE: _CountLesson.known_score,
    Lesson.ONE_COLOR: _CountLesson.one_color,
    Lesson.ONE_CHANGE: _CountLesson.one_change,
    Lesson.IGNORED_CLUE: _CountLesson.ruled_out,
    Lesson.TRAP: _CountLesson.trap,
    Lesson.MISSED_DEDUCTION: _CountLesson.missed_deduction,
    Lesson.DEAD_LETTERS: _CountLesson.dead_letters,
    Lesson.MISSED_WIN: _CountLesson.ruled_out,
    Lesson.DOUBLED: _CountLesson.doubled,
    Lesson.RARE_LETTERS: _CountLesson.rare_letters,
    Lesson.WEAK_SPLIT: _CountLesson.weak_split,
}
