"""The views that Tab turns through in a review: which panels each shows, by the screen's size.

The likely words are always one Tab from the opening view.
"""

from enum import StrEnum
from typing import NamedTuple


class Panel(StrEnum):
    """A panel of the review. Each value is its widget's id."""

    OWN_GAME = "yours"
    SOLVERS_GAME = "solvers"
    BOTH_SIDES = "sides"
    CHART = "chart"
    EXPLANATION = "detail"
    RANKING = "ranking"
    OWN_SECRET = "own-secret"
    LIKELY_WORDS = "words"
    GROUPS = "splits"


class TabLabel(StrEnum):
    """What the footer calls a view, while Tab leads to it."""

    LESSON = "Lesson"
    WORDS = "Words"
    GROUPS = "Groups"
    SOLVER = "Solver"
    SIDES = "Sides"
    MORE = "More"
    """This is for a narrow footer, where a longer label wouldn't fit."""


class View(NamedTuple):
    """Some panels that are shown together."""

    label: TabLabel
    panels: set[Panel]


_GAMES = {Panel.OWN_GAME, Panel.SOLVERS_GAME}
_DUEL = {Panel.BOTH_SIDES, Panel.CHART}
_LESSON = {Panel.EXPLANATION, Panel.RANKING}


def regular_views(*, is_duel: bool) -> list[View]:
    """Return the views for a screen with room for the games and one thing under them."""
    if is_duel:
        return [
            View(TabLabel.SIDES, _DUEL | {Panel.EXPLANATION, Panel.OWN_SECRET}),
            View(TabLabel.WORDS, _DUEL | {Panel.LIKELY_WORDS}),
            View(TabLabel.SOLVER, _GAMES | _LESSON),
            View(TabLabel.GROUPS, _GAMES | {Panel.GROUPS}),
        ]
    return [
        View(TabLabel.LESSON, _GAMES | _LESSON),
        View(TabLabel.WORDS, _GAMES | {Panel.LIKELY_WORDS}),
        View(TabLabel.GROUPS, _GAMES | {Panel.GROUPS}),
    ]


def roomy_views(*, is_duel: bool) -> list[View]:
    """Return the views for a screen that always has room for the lesson."""
    if is_duel:
        return [
            View(TabLabel.SIDES, _DUEL | _LESSON | {Panel.OWN_SECRET, Panel.GROUPS}),
            View(TabLabel.WORDS, _DUEL | _LESSON | {Panel.LIKELY_WORDS}),
            View(TabLabel.SOLVER, _GAMES | _LESSON | {Panel.GROUPS}),
        ]
    return [
        View(TabLabel.GROUPS, _GAMES | _LESSON | {Panel.GROUPS}),
        View(TabLabel.WORDS, _GAMES | _LESSON | {Panel.LIKELY_WORDS}),
    ]


def compact_views(*, is_duel: bool, has_own_secret: bool) -> list[View]:
    """Return the views for a screen with room for one panel, and perhaps the explanation."""
    words = View(TabLabel.WORDS, {Panel.LIKELY_WORDS})
    ranking = View(TabLabel.MORE, {Panel.RANKING})
    own_game = View(TabLabel.MORE, {Panel.OWN_GAME, Panel.EXPLANATION})
    solvers_game = View(TabLabel.MORE, {Panel.SOLVERS_GAME, Panel.EXPLANATION})
    if not is_duel:
        return [own_game, words, ranking, solvers_game]

    both_sides = View(TabLabel.MORE, {Panel.BOTH_SIDES, Panel.EXPLANATION})
    views = [both_sides, words, ranking, View(TabLabel.MORE, {Panel.CHART})]
    if has_own_secret:
        views.append(View(TabLabel.MORE, {Panel.OWN_SECRET}))
    return [*views, own_game, solvers_game]
