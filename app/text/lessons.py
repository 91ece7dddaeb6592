"""The explanation of one guess in a review: what it did, and what a better guess would do.

A guess's cost is the number of extra guesses that it is expected to take, compared with the best
guess. Its lesson is the main reason for that cost, and each lesson has a function here.
"""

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

_FAMILIAR_FREQUENCY = 3
"""The Zipf frequency from which a word is called an unusual answer, and not a rare one."""

_MOST_COMMONER_LETTERS = 2
"""How many of the best guess's letters are set against the played guess's rare ones."""


def lesson_text(judgement: Judgement) -> str:
    """Return a sentence or two on why a reviewed guess was good, or on what was wrong with it.

    If the round has several boards and the text is about one of them, it starts with "Board N: ".
    """
    explain = _EXPLAINERS[judgement.lesson]
    text = explain(GuessComparison(judgement))
    if _is_about_one_of_several_boards(judgement):
        return f"Board {_board_number(judgement)}: {text}"
    return text


def _is_about_one_of_several_boards(judgement: Judgement) -> bool:
    """Whether the round has several boards, and this guess's explanation concerns just one."""
    if len(judgement.boards) == 1:
        return False
    if judgement.opening:  # the boards are all alike before the first guess
        return False
    was_nearly_sure_to_solve_it = judgement.chance_on_board(judgement.played) >= ALL_BUT_CERTAIN
    one_board_was_left = len(judgement.unsolved) == 1
    return judgement.is_mistake or was_nearly_sure_to_solve_it or one_board_was_left


def _board_number(judgement: Judgement) -> int:
    """Return the number of the board that a lesson is about, counted from one."""
    return judgement.boards.index(judgement.board) + 1


# Good guesses


def _explain_good_guess(phrases: GuessComparison) -> str:
    """Return praise for a guess that was as good as the best guess, or nearly.

    An example is "SLATE is a first-rate opener."
    """
    judgement = phrases.judgement
    if judgement.opening:
        is_very_close_to_best = judgement.cost < _FIRST_RATE
        quality = "first-rate" if is_very_close_to_best else "good"
        return f"{phrases.played} is a {quality} opener."
    if judgement.chance_on_board(judgement.played) >= ALL_BUT_CERTAIN:
        return f"{phrases.played} {phrases.describe_chance(judgement.played)}."
    if len(judgement.unsolved) > 1:
        return _praise_for_several_boards(judgement)
    return _praise_for_one_board(phrases)


def _praise_prefix(judgement: Judgement) -> str:
    """Return the first words of praise for a good guess, which are stronger for a lower cost."""
    return "Well chosen" if judgement.cost < _WELL_CHOSEN else "A good guess"


def _praise_for_several_boards(judgement: Judgement) -> str:
    """Return a sentence on a good guess that was made while more than one board was unsolved."""
    # The risk is the probability of losing. It is 1 if there are more boards than tries left.
    was_sure_to_lose = judgement.best.risk == 1
    if was_sure_to_lose:
        return "There were more boards than tries, so no guess could have saved the round."

    praise = _praise_prefix(judgement)
    chance = judgement.chance_on_board(judgement.played)
    if chance >= REAL_CHANCE:
        return f"{praise}: it had {a_chance(chance)} on board {_board_number(judgement)}."
    most_left = number(judgement.played.largest_group)
    return f"{praise}: it leaves {most_left} at most on any of the boards."


def _praise_for_one_board(phrases: GuessComparison) -> str:
    """Return praise for a good guess that was made while only one board was unsolved.

    The praise says how well the guess tells the candidates apart. Familiar candidates, which the
    player would know, matter most.
    """
    judgement = phrases.judgement
    confuses_familiar_words = bool(phrases.confused_words(judgement.played_groups))
    is_one_of_few_candidates = phrases.few_are_left and judgement.played.candidate
    was_a_fair_gamble = is_one_of_few_candidates and confuses_familiar_words
    if judgement.forced or was_a_fair_gamble:
        return f"{phrases.what_was_left()} {phrases.played} was as good a try as any."

    no_candidate_is_familiar = not phrases.known_left
    if confuses_familiar_words or no_candidate_is_familiar:
        return _praise_for_narrowing_down(phrases)
    return _praise_for_telling_apart(phrases)


def _praise_for_narrowing_down(phrases: GuessComparison) -> str:
    """Return praise that says how finely a guess splits the candidates by the replies they give.

    An example is "Well chosen: CLINT sorts the nine likely words into six groups."
    """
    judgement = phrases.judgement
    praise = f"{_praise_prefix(judgement)}: {phrases.played}"
    if phrases.rules.positional:
        groups = spelled_out(len(judgement.played_groups), "group")
        return f"{praise} sorts the {phrases.count_left} into {groups}."
    # A game such as Jotto has so few possible replies that a count of groups says little.
    most_left = number(judgement.played.largest_group)
    return f"{praise} leaves at most {most_left} of the {phrases.count_left}."


def _praise_for_telling_apart(phrases: GuessComparison) -> str:
    """Return praise for a guess that gets a different reply from each well-known candidate.

    An example is "Well chosen: CLINT tells all nine words apart."
    """
    praise = f"{_praise_prefix(phrases.judgement)}: {phrases.played}"
    if phrases.few_are_left:
        return f"{phrases.what_was_left()} {praise} tells them apart."
    rare_words_share_a_reply = phrases.judgement.played.largest_group > 1
    if rare_words_share_a_reply:
        return f"{praise} tells all {phrases.count_left} apart, but for a rare one or two."
    return f"{praise} tells all {phrases.count_left} apart."


# Faults


def _explain_repeat(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that had already been played in this round."""
    row = phrases.board.guesses.index(phrases.judgement.played.guess)
    return f"{phrases.played} was already guess {row + 1}, so it could tell you nothing new."


def _explain_weak_opener(phrases: GuessComparison) -> str:
    """Return a sentence on how many guesses a weak first guess costs, with the simplest reason.

    An example is "Opening with FUZZY costs 0.55 of a guess beside SLATE: it spends two places on
    Z."
    """
    judgement = phrases.judgement
    played = judgement.played
    best = judgement.best
    cost = _cost_with_unit(judgement.cost)
    lead = f"Opening with {phrases.played} costs {cost} beside {phrases.best}"

    if judgement.chance_on_board(best) >= ALL_BUT_CERTAIN:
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

    return _compare_openers_groups(phrases, lead)


def _compare_openers_groups(phrases: GuessComparison, lead: str) -> str:
    """Finish the sentence that `lead` begins, by saying how the best opener splits the words.

    An example ending is ", which makes 150 groups to its 98." A group is the candidates that give
    one reply, so a good guess makes many small groups.
    """
    played = phrases.judgement.played
    best = phrases.judgement.best
    best_leaves_fewer = best.largest_group < played.largest_group
    # A game such as Jotto has so few possible replies that a count of groups says little.
    largest_group_says_more = best_leaves_fewer and not phrases.rules.positional
    if best.groups > played.groups and not largest_group_says_more:
        return f"{lead}, which makes {number(best.groups)} groups to its {number(played.groups)}."
    if best_leaves_fewer:
        most_left = f"{best.largest_group:,} {phrases.noun}s"
        return f"{lead}, which leaves {most_left} at worst to its {played.largest_group:,}."
    return f"{lead}: it splits the {phrases.noun}s as finely, but its groups take longer to finish."


def _cost_with_unit(cost: float) -> str:
    """Return a cost with its unit: "0.25 of a guess" or "1.5 guesses"."""
    return f"{cost:.2f} of a guess" if cost < 1 else f"{cost:.1f} guesses"


def _explain_trap(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that risked a trap, and how the best guess avoids it.

    A trap is a set of look-alikes, such as BATCH, CATCH and HATCH, that outnumber the tries left.
    """
    judgement = phrases.judgement
    trap = judgement.trap
    tries_left = judgement.tries
    assert trap, "this lesson is given only if there is a trap"
    assert tries_left, "a trap needs a limit on tries"

    look_alikes = phrases.count_family(trap)
    tries_after = spelled_out(tries_left - 1, "try")
    risk = a_chance(judgement.played.risk)
    danger = (
        f"{phrases.played} could leave {look_alikes} with {tries_after} to go: {risk} of losing."
    )

    # The probe says what the best guess would reveal about the look-alikes.
    if probe := judgement.way_round:
        tells_some_apart = len(probe.left_at_worst) < len(trap.words)
        if probe.leaves_enough_tries or tells_some_apart:
            return f"{danger} {sentence(phrases.describe_probe(probe))}"
    return f"{danger} {phrases.best_as_subject} cuts that to {percent(judgement.best.risk)}."


def _explain_long_shot(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that matched the clues but was an unlikely answer."""
    why = _why_unlikely(phrases.judgement.played.guess, phrases.rules.lexicon)
    return f"{phrases.played} {why}. {phrases.why_best_is_better()}"


def _why_unlikely(word: str, lexicon: Lexicon) -> str:
    """Return a verb phrase on why a word is an unlikely answer, to follow the word itself."""
    if word in lexicon.inflected:
        return f"is {_name_inflection(word, lexicon)}, which is hardly ever the answer"
    answers_are_equally_likely = not lexicon.weights
    if answers_are_equally_likely:
        # No answer is less likely than another, so an unlikely word isn't an answer at all.
        return "fits the clues, but isn't one of this game's answers"
    if lexicon.frequency.get(word, 0) >= _FAMILIAR_FREQUENCY:
        return "fits the clues, but would be an unusual answer"
    return "is too rare to be a likely answer"


def _name_inflection(word: str, lexicon: Lexicon) -> str:
    """Return what kind of inflection a word is, such as "a past tense".

    The kind is inferred from the word's ending, which works only in English.
    """
    if lexicon.language and lexicon.language.code != ENGLISH:
        return "an inflected form"
    if word.endswith("s"):
        return "a plural or an -S form"
    return "a past tense"


def _explain_ignored_clue(phrases: GuessComparison) -> str:
    """Return the explanation for an attempt to win with a guess that an earlier clue ruled out."""
    rows_that_rule_it_out = phrases.judgement.broken_rows
    row = rows_that_rule_it_out[-1]
    fault = f"Row {row + 1} had ruled {phrases.played} out: {_objection(phrases.judgement, row)}."
    return f"{fault} {phrases.why_best_is_better()}"


def _objection(judgement: Judgement, row: int) -> str | None:
    """Return why the clue in this row rules out the played guess, or None if it doesn't."""
    return judgement.rules.objection(judgement.played.guess, judgement.board.clues[row])


def _explain_missed_win(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that passed up a good chance of winning at once."""
    judgement = phrases.judgement
    played_could_win_too = judgement.played.candidate
    if played_could_win_too:
        # There were several boards. The player gambled on one, when another had a sure win.
        return (
            f"{phrases.best_as_subject} was a sure win, and so a free guess at the other boards. "
            f"{phrases.played} had {a_chance(judgement.played.chance)}, and could wait."
        )
    if not phrases.is_known(judgement.best.guess):
        # The player wouldn't know the best guess, so the text doesn't name it.
        return f"{phrases.what_was_left()} {phrases.played} wasn't one of them."

    if rows_that_rule_it_out := judgement.broken_rows:
        row = rows_that_rule_it_out[-1]
        fault = f"{phrases.played} couldn't win, by row {row + 1}: {_objection(judgement, row)}."
    else:
        fault = f"{phrases.played} couldn't win."
    return f"{fault} {_describe_missed_chance(phrases)}"


def _describe_missed_chance(phrases: GuessComparison) -> str:
    """Return a sentence on the best guess's chance of winning at once.

    An example is "With five words left, CRANE had a 20% chance, and tells more." A guess tells more
    if it can get more different replies. That doesn't matter on the last try, and is left out.
    """
    judgement = phrases.judgement
    if judgement.chance_on_board(judgement.best) >= ALL_BUT_CERTAIN:
        return phrases.why_best_is_better()  # a near-certain win needs no count of what was left

    chance = f"With {phrases.count_left} left, {phrases.best_guess_chance()}"
    extra_groups = len(judgement.best_groups) - len(judgement.played_groups)
    was_last_try = judgement.tries == 1
    if was_last_try or extra_groups < 0:
        return f"{chance}."
    if extra_groups == 0:
        return f"{chance}, and tells as much."
    return f"{chance}, and tells more."


def _explain_too_eager(phrases: GuessComparison) -> str:
    """Return the explanation for guessing one of several similar words, such as BATCH and CATCH.

    The best guess can't win itself, but tests several of the letters in which they differ.
    """
    look_alikes = phrases.judgement.look_alikes
    assert look_alikes, "this lesson is given only if there are look-alikes"

    tested_letters = look_alikes.tested_by(phrases.judgement.best.guess)
    if len(tested_letters) > 1:
        advantage = f"tests {phrases.list_symbols(tested_letters)} at once"
    else:
        advantage = phrases.split_advantage() or "splits them up"
    return (
        f"{phrases.played} tries just one of {phrases.count_family(look_alikes)}. "
        f"{phrases.best} can't win, but {advantage}."
    )


def _explain_dead_letters(phrases: GuessComparison) -> str:
    """Return the explanation for a guess with letters or colours known not to be in the secret.

    It begins like "STARE spent two places on S and T, which you knew were out."
    """
    dead_letters = phrases.judgement.dead_letters
    distinct = list(dict.fromkeys(dead_letters))
    places = spelled_out(len(dead_letters), "place")
    verb = "was" if len(distinct) == 1 else "were"
    return (
        f"{phrases.played} spent {places} on {phrases.list_symbols(distinct)}, "
        f"which you knew {verb} out. {phrases.why_best_is_better()}"
    )


def _explain_doubled(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that repeats a letter or colour, as few candidates do.

    It begins like "GEESE has E three times, and none of the nine words does."
    """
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
    """Return the explanation for a guess that reused known green letters instead of new ones."""
    judgement = phrases.judgement
    greens = phrases.list_symbols(judgement.replayed_greens)
    new_letter_count = len(judgement.untried_symbols(judgement.played.guess))
    tested = "no new letter"
    if new_letter_count:
        tested = f"only {spelled_out(new_letter_count, 'new letter')}"
    fault = f"{phrases.played} plays the green {greens} again, and tests {tested}."

    best_letters = phrases.list_symbols(judgement.untried_symbols(judgement.best.guess))
    best = f"{phrases.best_as_subject} tests {best_letters}"
    advantage = phrases.split_advantage()
    if advantage:
        return f"{fault} {best}, and {advantage}."
    return f"{fault} {best}."


def _explain_rare_letters(phrases: GuessComparison) -> str:
    """Return the explanation for a guess that tested letters which few of the candidates have.

    An example is "VOUCH tests V, which is in only one of the nine words. CLINT tests L, which is in
    five."
    """
    rare = phrases.judgement.rare_letters
    commoner = phrases.judgement.commoner_symbols_in_best(rare)[:_MOST_COMMONER_LETTERS]
    played_letters = _letters_with_counts(phrases, rare, says_only=True)
    best_letters = _letters_with_counts(phrases, commoner, says_only=False)
    return (
        f"{phrases.played} tests {played_letters} of the {phrases.count_left}. "
        f"{phrases.best_as_subject} tests {best_letters}."
    )


def _letters_with_counts(
    phrases: GuessComparison, letters: Sequence[str], *, says_only: bool
) -> str:
    """Return a phrase that lists letters, and the number of candidates that contain each.

    Examples are "V and Z, which are in two and one" and "V and Z, which are each in two". With
    `says_only`, it is "V, which is in only two", but never "only none".
    """
    counts = [phrases.judgement.symbol_counts[letter] for letter in letters]
    if len(letters) == 1:
        verb = "is"
    elif len(set(counts)) == 1:
        verb = "are each"
        counts = counts[:1]
    else:
        verb = "are"

    how_many = listed(number(count) if count else "none" for count in counts)
    if says_only and counts[0] > 0:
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
