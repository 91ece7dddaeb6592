"""Sentences that show how a fact follows from replies that are only counts."""

from collections.abc import Sequence

from app.text.position import sentence
from core import Rules
from core.coach.deductions import Argument, Deduction, Tally
from core.coach.facts import Fact
from core.phrases import listed, number, ordinal, spelled_out

_MOST_RULED_OUT = 5
"""A sentence lists no more symbols than this as out."""


def deduction_text(step: Deduction, rules: Rules) -> str:
    """Return a step of reasoning, such as: Row 2 scored 1. K is in, so S and T are out."""
    premises = _what_the_rows_say(step, rules)
    if step.argument is Argument.WHOLE_SECRET and len(step.facts) > _MOST_RULED_OUT:
        return sentence(f"{premises}, so every other {rules.symbol_name} is out")
    conclusion = facts_text(step.facts, rules)
    if step.given:
        inference = f"{facts_text(step.given, rules)}, so {conclusion}"
        return f"{sentence(premises)} {sentence(inference)}"
    if _rests_on_a_repeat(step):
        return sentence(f"{premises}, which is possible only if {conclusion}")
    return sentence(f"{premises}, so {conclusion}")


def _rests_on_a_repeat(step: Deduction) -> bool:
    """Whether one row, with less than a full count, shows that a symbol which it repeats is in."""
    tally = step.tallies[0]
    is_partial = tally.true_count < len(tally.claims)
    finds_symbols = all(fact.present for fact in step.facts)
    return step.argument is Argument.ONE_ROW and is_partial and finds_symbols


def _what_the_rows_say(step: Deduction, rules: Rules) -> str:
    if len(step.tallies) == 1:
        return f"row {step.tallies[0].row + 1} {_counts(step.tallies, rules)}"
    rows = f"rows {listed(tally.row + 1 for tally in step.tallies)}"
    counts = _counts(step.tallies, rules)
    if step.argument is Argument.WHOLE_SECRET:
        return f"{rows} have nothing in common and {counts}, which is the whole {rules.secret_name}"
    first, second = step.tallies
    conjunction = "and" if first.true_count == second.true_count else "but"
    return f"{rows} {_comparison(first, second, rules)}, {conjunction} {counts}"


def _counts(tallies: Sequence[Tally], rules: Rules) -> str:
    """Return a verb phrase on the counts of some rows, such as "scored 1 and 2"."""
    *earlier, last = [tally.true_count for tally in tallies]
    if not rules.positional:
        return f"both scored {last}" if earlier == [last] else f"scored {listed([*earlier, last])}"
    if earlier == [last]:
        pegs = f"{spelled_out(last, rules.symbol_name)} each"
    elif len(earlier) > 1:
        pegs = f"{spelled_out(sum(earlier) + last, rules.symbol_name)} between them"
    elif earlier:
        later = number(last) if last else "none"
        pegs = f"{spelled_out(earlier[0], rules.symbol_name)} and then {later}"
    else:
        pegs = spelled_out(last, rules.symbol_name)
    return f"had {pegs} in place" if tallies[0].is_of_places else f"matched {pegs}"


def _comparison(first: Tally, second: Tally, rules: Rules) -> str:
    """Return a verb phrase on how two rows differ or, if that is shorter, on what they share."""
    shared = [claim for claim in first.claims if claim in second.claims]
    dropped = [claim for claim in first.claims if claim not in shared]
    added = [claim for claim in second.claims if claim not in shared]
    if first.is_of_places:
        places = listed(ordinal(claim.place or 0) for claim in added)
        return f"differ only in {places} place"
    if len(added) == 1:
        differ = "differ, order aside," if rules.positional else "differ"
        return f"{differ} only in {claims_text(dropped + added, rules)}"
    return f"share {claims_text(shared, rules)}"


def claims_text(claims: Sequence[Fact], rules: Rules) -> str:
    """Return a list of symbols to test for, such as "blue and a second red"."""
    return listed(_claim_name(claim, rules) for claim in claims)


def _claim_name(claim: Fact, rules: Rules) -> str:
    name = rules.name(claim.symbol)
    if claim.copies > 1:
        return f"a {ordinal(claim.copies - 1)} {name}"
    return name


def facts_text(facts: Sequence[Fact], rules: Rules) -> str:
    """Return facts as a clause, such as "H and E are in, while K is out"."""
    of_symbols = [fact for fact in facts if fact.place is None and fact.copies == 1]
    inside = [rules.name(fact.symbol) for fact in of_symbols if fact.present]
    outside = [rules.name(fact.symbol) for fact in of_symbols if not fact.present]
    clauses = []
    for names, where in ((inside, "in"), (outside, "out")):
        if names:
            verb = "is" if len(names) == 1 else "are"
            clauses.append(f"{listed(names)} {verb} {where}")
    clauses += [_copy_clause(fact, rules) for fact in facts if fact.copies > 1]
    clauses += _place_clauses(facts, rules)
    has_a_list = len(inside) > 1 or len(outside) > 1
    if has_a_list and len(clauses) > 1:  # one more "and" would run the lists together
        return f"{clauses[0]}, while {listed(clauses[1:])}"
    return listed(clauses)


def _copy_clause(fact: Fact, rules: Rules) -> str:
    """Return a fact about a second or later copy of a symbol."""
    article = "a" if fact.present else "no"
    return f"there is {article} {ordinal(fact.copies - 1)} {rules.name(fact.symbol)}"


def _place_clauses(facts: Sequence[Fact], rules: Rules) -> list[str]:
    """Return the facts about places, gathered by symbol, such as "red isn't first or third"."""
    gathered: dict[tuple[str, bool], list[int]] = {}
    for fact in facts:
        if fact.place is not None:
            gathered.setdefault((fact.symbol, fact.present), []).append(fact.place)
    clauses = []
    for (symbol, is_there), places in gathered.items():
        verb = "is" if is_there else "isn't"
        names = listed(map(ordinal, sorted(places)), "and" if is_there else "or")
        clauses.append(f"{rules.name(symbol)} {verb} {names}")
    return clauses
