"""The explanation of one guess in a review: what it did, and what a better guess would do.

A guess's cost is the number of extra guesses that it is expected to take, compared with the best
guess. Its lesson is the main reason for that cost, and each lesson has a function here.
"""

from collections.abc import Callable, Sequence

from app.text.comparison import GuessComparison, praise_prefix, why_unlikely
from app.text.count_lessons import count_lesson_text, has_count_lesson, opener_reason
from app.text.joint_lessons import joint_lesson_text
from app.text.position import sentence
from app.text.race import race_lesson_text
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.phrases import a_chance, listed, number, percent, spelled_out

_FIRST_RATE = 0.02
"""A good opener that costs less than this is called first-rate."""

_MOST_COMMONER_LETTERS = 2
"""How many of the best guess's letters are set against the played guess's rare ones."""


def lesson_text(judgement: Judgement) -> str:
    """Return a sentence or two on why a reviewed guess was good, or on what was wrong with it.

    If the round has several boards and the text is about one of them, it starts with "Board N: ".
    """
    if judgement.lesson is not Lesson.REPEAT and (race_text := race_lesson_text(judgement)):
        return race_text
    is_about_all_boards = judgement.opening or judgement.lesson is Lesson.REPEAT
    if judgement.joint and not is_about_all_boards:
        return joint_lesson_text(judgement)
    if has_count_lesson(judgement):
        return count_lesson_text(judgement)
    explain = _EXPLAINERS[judgement.lesson]
    text = explain(GuessComparison(judgement))
    if len(judgement.boards) == 1 or is_about_all_boards:
        return text
    return f"Board {judgement.board_number}: {text}"


# Good guesses


def _explain_good_guess(comparison: GuessComparison) -> str:
    """Return praise for a guess that was as good as the best guess, or nearly.

    A first guess gets "SLATE is a first-rate opener." A nearly certain win is praised for its
    chance. Any other guess is praised for how it splits the candidates.
    """
    judgement = comparison.judgement
    if judgement.opening:
        is_very_close_to_best = judgement.cost < _FIRST_RATE
        quality = "first-rate" if is_very_close_to_best else "good"
        return f"{comparison.played} is a {quality} opener."
    if judgement.chance_on_board(judgement.played) >= ALL_BUT_CERTAIN:
        return f"{comparison.played} {comparison.describe_chance(judgement.played)}."
    return _praise_for_one_board(comparison)


def _praise_for_one_board(comparison: GuessComparison) -> str:
    """Return praise for a good guess that was made while only one board was unsolved.

    The praise says how well the guess tells the candidates apart. Familiar candidates, which the
    player would know, matter most.
    """
    judgement = comparison.judgement
    confuses_familiar_words = bool(comparison.confused_words(judgement.played_groups))
    is_one_of_few_candidates = comparison.few_are_left and judgement.played.candidate
    was_a_fair_gamble = is_one_of_few_candidates and confuses_familiar_words
    was_last_try = judgement.tries == 1  # how a guess splits the candidates doesn't matter then
    if judgement.forced or was_a_fair_gamble or was_last_try:
        return f"{comparison.what_was_left()} {comparison.played} was as good a try as any."

    no_candidate_is_familiar = not comparison.known_left
    if confuses_familiar_words or no_candidate_is_familiar:
        return _praise_for_narrowing_down(comparison)
    return _praise_for_telling_apart(comparison)


def _praise_for_narrowing_down(comparison: GuessComparison) -> str:
    """Return praise that says how finely a guess splits the candidates by the replies they give.

    An example is "Well chosen: CLINT sorts the nine likely words into six groups."
    """
    judgement = comparison.judgement
    praise = f"{praise_prefix(judgement)}: {comparison.played}"
    groups = spelled_out(len(judgement.played_groups), "group")
    return f"{praise} sorts the {comparison.count_left} into {groups}."


def _praise_for_telling_apart(comparison: GuessComparison) -> str:
    """Return praise for a guess that gets a different reply from each well-known candidate.

    An example is "Well chosen: CLINT tells all nine words apart."
    """
    praise = f"{praise_prefix(comparison.judgement)}: {comparison.played}"
    if comparison.few_are_left:
        return f"{comparison.what_was_left()} {praise} tells them apart."
    rare_words_share_a_reply = comparison.judgement.played.largest_group > 1
    if rare_words_share_a_reply:
        return f"{praise} tells all {comparison.count_left} apart, but for a rare one or two."
    return f"{praise} tells all {comparison.count_left} apart."


# Faults


def _explain_repeat(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that had already been played in this round."""
    row = comparison.board.guesses.index(comparison.judgement.played.guess)
    return f"{comparison.played} was already guess {row + 1}, so it could tell you nothing new."


def _explain_weak_opener(comparison: GuessComparison) -> str:
    """Return a sentence on how many guesses a weak first guess costs, with the simplest reason.

    An example is "Opening with FUZZY costs 0.55 of a guess beside SLATE: it spends two places on
    Z."
    """
    judgement = comparison.judgement
    played = judgement.played
    best = judgement.best
    cost = _cost_with_unit(judgement.cost)
    lead = f"Opening with {comparison.played} costs {cost} beside {comparison.best}"

    if judgement.chance_on_board(best) >= ALL_BUT_CERTAIN:
        return f"{lead}, which {comparison.describe_chance(best)}."

    repeated_symbol = judgement.doubled  # a letter or colour that the played guess repeats, if any
    if repeated_symbol:
        copies = played.guess.count(repeated_symbol)
        most_copies_in_best = max(best.guess.count(symbol) for symbol in best.guess)
        if copies > most_copies_in_best:
            places = spelled_out(copies, "place")
            return f"{lead}: it spends {places} on {comparison.rules.name(repeated_symbol)}."

    if judgement.rare_letters:
        letters = comparison.list_symbols(judgement.rare_letters, "or")
        return f"{lead}: few {comparison.noun}s have {letters}."

    if judgement.counts and (reason := opener_reason(judgement)):
        return f"{lead}: {reason}."
    return _compare_openers_groups(comparison, lead)


def _compare_openers_groups(comparison: GuessComparison, lead: str) -> str:
    """Finish the sentence that `lead` begins, by saying how the best opener splits the words.

    An example ending is ", which makes 150 groups to its 98." A group is the candidates that give
    one reply, so a good guess makes many small groups.
    """
    played = comparison.judgement.played
    best = comparison.judgement.best
    best_leaves_fewer = best.largest_group < played.largest_group
    # A game such as Jotto has so few possible replies that a count of groups says little.
    largest_group_says_more = best_leaves_fewer and not comparison.rules.positional
    if best.groups > played.groups and not largest_group_says_more:
        return f"{lead}, which makes {number(best.groups)} groups to its {number(played.groups)}."
    if best_leaves_fewer:
        most_left = f"{best.largest_group:,} {comparison.noun}s"
        return f"{lead}, which leaves {most_left} at worst to its {played.largest_group:,}."
    candidates = f"{comparison.noun}s"
    return f"{lead}: it splits the {candidates} as finely, but its groups take longer to finish."


def _cost_with_unit(cost: float) -> str:
    """Return a cost with its unit: "0.25 of a guess" or "1.5 guesses"."""
    return f"{cost:.2f} of a guess" if cost < 1 else f"{cost:.1f} guesses"


def _explain_trap(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that risked a trap, and how the best guess avoids it.

    A trap is a set of look-alikes, such as BATCH, CATCH and HATCH, that outnumber the tries left.
    """
    judgement = comparison.judgement
    trap = judgement.trap
    tries_left = judgement.tries
    assert trap, "this lesson is given only if there is a trap"
    assert tries_left, "a trap needs a limit on tries"

    look_alikes = comparison.count_family(trap)
    tries_after = spelled_out(tries_left - 1, "try")
    risk = a_chance(judgement.played.risk)
    danger = (
        f"{comparison.played} could leave {look_alikes} with {tries_after} to go: {risk} of losing."
    )

    probe = judgement.way_round  # what the best guess would reveal about the look-alikes
    if probe:
        tells_some_apart = len(probe.left_at_worst) < len(trap.words)
        if probe.leaves_enough_tries or tells_some_apart:
            return f"{danger} {sentence(comparison.describe_probe(probe))}"
    return f"{danger} {comparison.best_as_subject} cuts that to {percent(judgement.best.risk)}."


def _explain_long_shot(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that matched the clues but was an unlikely answer."""
    why = why_unlikely(comparison.judgement.played.guess, comparison.rules.lexicon)
    return f"{comparison.played} {why}. {comparison.why_best_is_better()}"


def _explain_ignored_clue(comparison: GuessComparison) -> str:
    """Return the explanation for an attempt to win with a guess that an earlier clue ruled out."""
    rows_that_rule_it_out = comparison.judgement.broken_rows
    row = rows_that_rule_it_out[-1]  # only the latest is cited
    objection = _objection(comparison.judgement, row)
    fault = f"Row {row + 1} had ruled {comparison.played} out: {objection}."
    return f"{fault} {comparison.why_best_is_better()}"


def _objection(judgement: Judgement, row: int) -> str | None:
    """Return why the clue in this row rules out the played guess, or None if it doesn't."""
    return judgement.rules.objection(judgement.played.guess, judgement.board.clues[row])


def _explain_missed_win(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that passed up a good chance of winning at once.

    Usually it says why the guess couldn't win, and what chance the best guess had.
    """
    judgement = comparison.judgement
    if not comparison.is_known(judgement.best.guess):
        # The player wouldn't know the best guess, so the text doesn't name it.
        return f"{comparison.what_was_left()} {comparison.played} wasn't one of them."

    if rows_that_rule_it_out := judgement.broken_rows:
        row = rows_that_rule_it_out[-1]
        objection = _objection(judgement, row)
        fault = f"{comparison.played} couldn't win, by row {row + 1}: {objection}."
    else:
        fault = f"{comparison.played} couldn't win."
    return f"{fault} {_describe_missed_chance(comparison)}"


def _describe_missed_chance(comparison: GuessComparison) -> str:
    """Return a sentence on the best guess's chance of winning at once.

    An example is "With five words left, CRANE had a 20% chance, and tells more." A guess tells more
    if it can get more different replies. That clause is left out on the last try, when it doesn't
    matter, and if the best guess tells less than the played one.
    """
    judgement = comparison.judgement
    if judgement.chance_on_board(judgement.best) >= ALL_BUT_CERTAIN:
        # A near-certain win needs no count of what was left.
        return comparison.why_best_is_better()

    chance = f"With {comparison.count_left} left, {comparison.best_guess_chance()}"
    extra_groups = len(judgement.best_groups) - len(judgement.played_groups)
    was_last_try = judgement.tries == 1
    if was_last_try or extra_groups < 0:
        return f"{chance}."
    if extra_groups == 0:
        return f"{chance}, and tells as much."
    return f"{chance}, and tells more."


def _explain_too_eager(comparison: GuessComparison) -> str:
    """Return the explanation for guessing one of several similar words, such as BATCH and CATCH.

    The best guess can't win itself, but tests several of the letters in which they differ.
    """
    look_alikes = comparison.judgement.look_alikes
    assert look_alikes, "this lesson is given only if there are look-alikes"

    tested_letters = look_alikes.tested_by(comparison.judgement.best.guess)
    if len(tested_letters) > 1:
        advantage = f"tests {comparison.list_symbols(tested_letters)} at once"
    else:
        advantage = comparison.split_advantage() or "splits them up"
    return (
        f"{comparison.played} tries just one of {comparison.count_family(look_alikes)}. "
        f"{comparison.best} can't win, but {advantage}."
    )


def _explain_dead_letters(comparison: GuessComparison) -> str:
    """Return the explanation for a guess with letters or colours known not to be in the secret.

    It begins like "STARE spent two places on S and T, which you knew were out."
    """
    waste = comparison.describe_wasted_places(comparison.judgement.dead_letters)
    return f"{waste} {comparison.why_best_is_better()}"


def _explain_doubled(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that repeats a letter or colour, as few candidates do.

    It begins like "GEESE has E three times, and none of the nine words does."
    """
    symbol = comparison.judgement.doubled
    copies = comparison.judgement.played.guess.count(symbol)
    how_often = "twice" if copies == 2 else f"{number(copies)} times"

    repeating = [word for word in comparison.board.likely if word.count(symbol) >= copies]
    if not repeating:
        how_many_do = f"none of the {comparison.count_left} does"
    elif len(repeating) == 1:
        how_many_do = f"only one of the {comparison.count_left} does"
    else:
        how_many_do = f"only {number(len(repeating))} of the {comparison.count_left} do"

    symbol_name = comparison.rules.name(symbol)
    fault = f"{comparison.played} has {symbol_name} {how_often}, and {how_many_do}."
    return f"{fault} {comparison.why_best_is_better()}"


def _explain_known_letters(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that reused known green letters instead of new ones."""
    judgement = comparison.judgement
    greens = comparison.list_symbols(judgement.replayed_greens)
    new_letter_count = len(judgement.untried_symbols(judgement.played.guess))
    tested = "no new letter"
    if new_letter_count:
        tested = f"only {spelled_out(new_letter_count, 'new letter')}"
    fault = f"{comparison.played} plays the green {greens} again, and tests {tested}."

    best_letters = comparison.list_symbols(judgement.untried_symbols(judgement.best.guess))
    best = f"{comparison.best_as_subject} tests {best_letters}"
    advantage = comparison.split_advantage()
    if advantage:
        return f"{fault} {best}, and {advantage}."
    return f"{fault} {best}."


def _explain_rare_letters(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that tested letters which few of the candidates have.

    An example is "VOUCH tests V, which is in only one of the nine words. CLINT tests L, which is in
    five."
    """
    rare = comparison.judgement.rare_letters
    commoner = comparison.judgement.commoner_symbols_in_best(rare)[:_MOST_COMMONER_LETTERS]
    played_letters = _letters_with_counts(comparison, rare, says_only=True)
    best_letters = _letters_with_counts(comparison, commoner, says_only=False)
    return (
        f"{comparison.played} tests {played_letters} of the {comparison.count_left}. "
        f"{comparison.best_as_subject} tests {best_letters}."
    )


def _letters_with_counts(
    comparison: GuessComparison, letters: Sequence[str], *, says_only: bool
) -> str:
    """Return a phrase that lists letters, and the number of candidates that contain each.

    Examples are "V and Z, which are in two and one" and "V and Z, which are each in two". With
    `says_only`, it is "V, which is in only two", but never "only none".
    """
    counts = [comparison.judgement.symbol_counts[letter] for letter in letters]
    begins_with_none = counts[0] == 0
    if len(letters) == 1:
        verb = "is"
    elif len(set(counts)) == 1:
        verb = "are each"
        counts = counts[:1]  # they are all equal, so the number is said once
    else:
        verb = "are"

    how_many = listed(number(count) if count else "none" for count in counts)
    if says_only and not begins_with_none:
        how_many = f"only {how_many}"
    return f"{comparison.list_symbols(letters)}, which {verb} in {how_many}"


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
