"""The lesson of one guess in a review: what it did, and what a better one does."""

from collections.abc import Callable, Sequence

from app.text.comparison import ALL_BUT_CERTAIN, REAL_CHANCE, GuessComparison
from app.text.position import sentence
from core import Lexicon
from core.coach.lessons import Judgement, Lesson
from core.phrases import a_chance, listed, number, percent, spelled_out
from core.words.language import ENGLISH

_WELL_CHOSEN = 0.01
"""A good guess that costs less than this is called well chosen."""

_FIRST_RATE = 0.02
"""A good opener that costs less than this is called first-rate."""

_FAMILIAR = 3
"""The Zipf frequency from which a word is called an unusual answer, and not a rare one."""

_MOST_COMMONER_LETTERS = 2
"""How many of the best guess's letters are set against the played guess's rare ones."""


def lesson_text(judgement: Judgement) -> str:
    """Return the lesson of a guess, in a sentence or two, naming its board if there are several."""
    explain = _EXPLAINERS[judgement.lesson]
    text = explain(GuessComparison(judgement))
    if _is_about_one_of_several_boards(judgement):
        return f"Board {_board_number(judgement)}: {text}"
    return text


def _is_about_one_of_several_boards(judgement: Judgement) -> bool:
    if len(judgement.boards) == 1 or judgement.opening:
        return False
    was_sure_to_win = judgement.chance(judgement.played) >= ALL_BUT_CERTAIN
    return judgement.is_mistake or was_sure_to_win or len(judgement.unsolved) == 1


def _board_number(judgement: Judgement) -> int:
    """Return the number of the board that a lesson is about, counted from one."""
    return judgement.boards.index(judgement.board) + 1


# Good guesses


def _explain_good_guess(phrases: GuessComparison) -> str:
    """Return praise for a guess that cost next to nothing."""
    judgement = phrases.judgement
    if judgement.opening:
        quality = "first-rate" if judgement.cost < _FIRST_RATE else "good"
        return f"{phrases.played} is a {quality} opener."
    if judgement.chance(judgement.played) >= ALL_BUT_CERTAIN:
        return f"{phrases.played} {phrases.describe_chance(judgement.played)}."
    if len(judgement.unsolved) > 1:
        return _praise_for_several_boards(judgement)
    return _praise_for_one_board(phrases)


def _opening_praise(judgement: Judgement) -> str:
    """Return the words with which the praise of a good guess begins."""
    return "Well chosen" if judgement.cost < _WELL_CHOSEN else "A good guess"


def _praise_for_several_boards(judgement: Judgement) -> str:
    """Return what a good guess did while more than one board was unsolved."""
    if judgement.best.risk == 1:
        return "There were more boards than tries, so no guess could have saved the round."

    praise = _opening_praise(judgement)
    chance = judgement.chance(judgement.played)
    if chance >= REAL_CHANCE:
        return f"{praise}: it had {a_chance(chance)} on board {_board_number(judgement)}."
    most_left = number(judgement.played.largest_group)
    return f"{praise}: it leaves {most_left} at most on any of the boards."


def _praise_for_one_board(phrases: GuessComparison) -> str:
    """Return how well a good guess split the candidates of the only unsolved board."""
    judgement = phrases.judgement
    confused = phrases.confused_words(judgement.played_groups)
    is_a_try_among_few = phrases.few_are_left and judgement.played.candidate
    if judgement.forced or (is_a_try_among_few and confused):
        return f"{phrases.what_was_left()} {phrases.played} was as good a try as any."

    praise = f"{_opening_praise(judgement)}: {phrases.played}"
    if confused or not phrases.known_left:
        if phrases.rules.positional:
            groups = spelled_out(len(judgement.played_groups), "group")
            return f"{praise} sorts the {phrases.count_left} into {groups}."
        most_left = number(judgement.played.largest_group)
        return f"{praise} leaves at most {most_left} of the {phrases.count_left}."

    if phrases.few_are_left:
        return f"{phrases.what_was_left()} {praise} tells them apart."
    if judgement.played.largest_group > 1:
        return f"{praise} tells all {phrases.count_left} apart, but for a rare one or two."
    return f"{praise} tells all {phrases.count_left} apart."


# Faults


def _explain_repeat(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that had been played before."""
    row = phrases.board.guesses.index(phrases.judgement.played.guess)
    return f"{phrases.played} was already guess {row + 1}, so it could tell you nothing new."


def _explain_weak_opener(phrases: GuessComparison) -> str:
    """Return what a weak opener costs beside the best one, and the plainest reason why."""
    judgement = phrases.judgement
    played = judgement.played
    best = judgement.best
    cost = _in_guesses(judgement.cost)
    lead = f"Opening with {phrases.played} costs {cost} beside {phrases.best}"

    if judgement.chance(best) >= ALL_BUT_CERTAIN:
        return f"{lead}, which {phrases.describe_chance(best)}."

    if judgement.doubled:
        copies = played.guess.count(judgement.doubled)
        most_copies_in_best = max(best.guess.count(symbol) for symbol in best.guess)
        if copies > most_copies_in_best:
            places = spelled_out(copies, "place")
            return f"{lead}: it spends {places} on {phrases.rules.name(judgement.doubled)}."

    if judgement.rare_letters:
        letters = phrases.list_symbols(judgement.rare_letters, "or")
        return f"{lead}: few {phrases.noun}s have {letters}."

    # A game that ignores positions has so few replies that the largest group says more.
    best_leaves_fewer = best.largest_group < played.largest_group
    compare_counts = phrases.rules.positional or not best_leaves_fewer
    if compare_counts and best.groups > played.groups:
        return f"{lead}, which makes {number(best.groups)} groups to its {number(played.groups)}."
    if best_leaves_fewer:
        most_left = f"{best.largest_group:,} {phrases.noun}s"
        return f"{lead}, which leaves {most_left} at worst to its {played.largest_group:,}."
    return f"{lead}: it splits the {phrases.noun}s as finely, but its groups take longer to finish."


def _in_guesses(cost: float) -> str:
    """Return a cost with its unit: "0.25 of a guess" or "1.5 guesses"."""
    return f"{cost:.2f} of a guess" if cost < 1 else f"{cost:.1f} guesses"


def _explain_trap(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that could leave more look-alikes than tries."""
    judgement = phrases.judgement
    family = judgement.trap
    assert family
    assert judgement.tries

    look_alikes = phrases.count_family(family)
    tries = spelled_out(judgement.tries - 1, "try")
    risk = a_chance(judgement.played.risk)
    danger = f"{phrases.played} could leave {look_alikes} with {tries} to go: {risk} of losing."

    probe = judgement.way_round
    if probe and (probe.leaves_enough_tries or len(probe.together) < len(family.words)):
        return f"{danger} {sentence(phrases.describe_probe(probe))}"
    return f"{danger} {phrases.best_as_subject} cuts that to {percent(judgement.best.risk)}."


def _explain_long_shot(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that fitted the clues but was an unlikely answer."""
    why = _why_unlikely(phrases.judgement.played.guess, phrases.rules.lexicon)
    return f"{phrases.played} {why}. {phrases.why_best_is_better()}"


def _why_unlikely(word: str, lexicon: Lexicon) -> str:
    """Return why a word is an unlikely answer, as words that follow it."""
    if word in lexicon.inflected:
        return f"is {_name_inflection(word, lexicon)}, which is hardly ever the answer"
    if not lexicon.weights:
        return "fits the clues, but isn't one of this game's answers"
    if lexicon.frequency.get(word, 0) >= _FAMILIAR:
        return "fits the clues, but would be an unusual answer"
    return "is too rare to be a likely answer"


def _name_inflection(word: str, lexicon: Lexicon) -> str:
    """Return the kind of an inflected word, which its ending shows only in English."""
    if lexicon.language and lexicon.language.code != ENGLISH:
        return "an inflected form"
    if word.endswith("s"):
        return "a plural or an -S form"
    return "a past tense"


def _explain_ignored_clue(phrases: GuessComparison) -> str:
    """Return the lesson of a try for the win that an earlier row had ruled out."""
    row = phrases.judgement.broken_rows[-1]
    fault = f"Row {row + 1} had ruled {phrases.played} out: {_objection(phrases.judgement, row)}."
    return f"{fault} {phrases.why_best_is_better()}"


def _objection(judgement: Judgement, row: int) -> str | None:
    """Return why the clue in this row rules out the played guess."""
    return judgement.rules.objection(judgement.played.guess, judgement.board.clues[row])


def _explain_missed_win(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that passed up a good chance of winning at once."""
    judgement = phrases.judgement
    if judgement.played.candidate:  # it went for another board
        return (
            f"{phrases.best_as_subject} was a sure win, and so a free guess at the other boards. "
            f"{phrases.played} had {a_chance(judgement.played.chance)}, and could wait."
        )
    if not phrases.is_known(judgement.best.guess):
        return f"{phrases.what_was_left()} {phrases.played} wasn't one of them."

    if judgement.broken_rows:
        row = judgement.broken_rows[-1]
        fault = f"{phrases.played} couldn't win, by row {row + 1}: {_objection(judgement, row)}."
    else:
        fault = f"{phrases.played} couldn't win."
    return f"{fault} {_describe_missed_chance(phrases)}"


def _describe_missed_chance(phrases: GuessComparison) -> str:
    """Return a sentence on the best guess's chance of winning, and on how much it also tells."""
    judgement = phrases.judgement
    if judgement.chance(judgement.best) >= ALL_BUT_CERTAIN:
        return phrases.why_best_is_better()

    chance = f"With {phrases.count_left} left, {phrases.best_guess_chance()}"
    extra_groups = len(judgement.best_groups) - len(judgement.played_groups)
    if judgement.tries == 1 or extra_groups < 0:
        return f"{chance}."
    if extra_groups == 0:
        return f"{chance}, and tells as much."
    return f"{chance}, and tells more."


def _explain_too_eager(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that tried one look-alike, where a probe tests several."""
    family = phrases.judgement.look_alikes
    assert family

    tested = family.tested_by(phrases.judgement.best.guess)
    if len(tested) > 1:
        advantage = f"tests {phrases.list_symbols(tested)} at once"
    else:
        advantage = phrases.split_advantage() or "splits them up"
    return (
        f"{phrases.played} tries just one of {phrases.count_family(family)}. "
        f"{phrases.best} can't win, but {advantage}."
    )


def _explain_dead_letters(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that played symbols already known to be out."""
    dead_letters = phrases.judgement.dead_letters
    distinct = list(dict.fromkeys(dead_letters))
    places = spelled_out(len(dead_letters), "place")
    verb = "was" if len(distinct) == 1 else "were"
    return (
        f"{phrases.played} spent {places} on {phrases.list_symbols(distinct)}, "
        f"which you knew {verb} out. {phrases.why_best_is_better()}"
    )


def _explain_doubled(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that repeated a symbol which few candidates repeat."""
    symbol = phrases.judgement.doubled
    copies = phrases.judgement.played.guess.count(symbol)
    how_often = "twice" if copies == 2 else f"{number(copies)} times"

    repeating = [word for word in phrases.board.likely if word.count(symbol) >= copies]
    if not repeating:
        how_many_do = f"none of the {phrases.count_left} does"
    elif len(repeating) == 1:
        how_many_do = f"only one of the {phrases.count_left} does"
    else:
        how_many_do = f"only {number(len(repeating))} of the {phrases.count_left} do"

    fault = f"{phrases.played} has {phrases.rules.name(symbol)} {how_often}, and {how_many_do}."
    return f"{fault} {phrases.why_best_is_better()}"


def _explain_known_letters(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that played its greens again instead of new letters."""
    judgement = phrases.judgement
    greens = phrases.list_symbols(judgement.known_letters)
    new_letters = len(judgement.untried_symbols(judgement.played.guess))
    tested = f"only {spelled_out(new_letters, 'new letter')}" if new_letters else "no new letter"
    fault = f"{phrases.played} plays the green {greens} again, and tests {tested}."

    best_letters = phrases.list_symbols(judgement.untried_symbols(judgement.best.guess))
    best = f"{phrases.best_as_subject} tests {best_letters}"
    advantage = phrases.split_advantage()
    if advantage:
        return f"{fault} {best}, and {advantage}."
    return f"{fault} {best}."


def _explain_rare_letters(phrases: GuessComparison) -> str:
    """Return the lesson of a guess that tested letters which few of the candidates have."""
    rare = phrases.judgement.rare_letters
    commoner = phrases.judgement.commoner_than(rare)[:_MOST_COMMONER_LETTERS]
    played_letters = _letters_with_counts(phrases, rare, as_too_few=True)
    best_letters = _letters_with_counts(phrases, commoner, as_too_few=False)
    return (
        f"{phrases.played} tests {played_letters} of the {phrases.count_left}. "
        f"{phrases.best_as_subject} tests {best_letters}."
    )


def _letters_with_counts(
    phrases: GuessComparison, letters: Sequence[str], *, as_too_few: bool
) -> str:
    """Return letters with how many candidates have each: "V and Z, which are in two and one"."""
    counts = [phrases.judgement.symbol_counts[letter] for letter in letters]
    if len(letters) == 1:
        verb = "is"
    elif len(set(counts)) == 1:
        verb = "are each"
        counts = counts[:1]
    else:
        verb = "are"

    how_many = listed(number(count) if count else "none" for count in counts)
    if as_too_few and counts[0] > 0:
        how_many = f"only {how_many}"
    return f"{phrases.list_symbols(letters)}, which {verb} in {how_many}"


_EXPLAINERS: dict[Lesson, Callable[[GuessComparison], str]] = {
    Lesson.REPEAT: _explain_repeat,
    Lesson.GOOD: _explain_good_guess,
    Lesson.OPENER: _explain_weak_opener,
    Lesson.TRAP: _explain_trap,
    Lesson.LONG_SHOT: _explain_long_shot,
    Lesson.IGNORED_CLUE: _explain_ignored_clue,
    Lesson.MISSED_WIN: _explain_missed_win,
    Lesson.TOO_EAGER: _explain_too_eager,
    Lesson.DEAD_LETTERS: _explain_dead_letters,
    Lesson.DOUBLED: _explain_doubled,
    Lesson.KNOWN_LETTERS: _explain_known_letters,
    Lesson.RARE_LETTERS: _explain_rare_letters,
    Lesson.WEAK_SPLIT: GuessComparison.explain_weak_split,
}
