import re
from datetime import timedelta
from unittest.mock import Mock

import pytest

from app.session.coach.insights import analyse
from app.session.history.reports import Report
from app.storage.history import History
from app.tui.screens.dashboard.page import DashboardPage
from app.tui.widgets.canvas import charts
from app.tui.widgets.stats.graphs import guesses_graph
from app.tui.widgets.stats.year import year_grid
from core import Game, Setup, Source, Stats, Streak
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import NOON, made_up, played, someone

WORDLE = Setup("wordle")


async def open_wordle_page(player):
    await player.press("s", "right")


@pytest.fixture
def _three_rounds():
    hour = timedelta(hours=1)
    History().merge(
        [
            played(WORDLE, "house", ["slate", "house"], when=NOON - 3 * hour),
            played(
                WORDLE, "crane", ["slate", "react", "crane"], when=NOON - 2 * hour, help=("list",)
            ),
            played(Setup("wordle", tries=3), "moist", ["moist"], when=NOON - hour),
        ]
    )


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)])
@pytest.mark.parametrize(("rounds", "games"), [(0, 0), (1, 1), (60, 3)])
async def test_each_game_that_was_played_has_a_page(rounds, games, size):
    History().merge(made_up(rounds))
    async with playing(size=size) as player:
        await player.press("s")
        assert ("played" if rounds else "No rounds yet") in player.text
        for _ in range(games):
            await player.press("right")
            assert "Guess distribution" in player.text
            await player.press("enter")
            await player.press("escape")  # from the round that Enter opened
        titles = [tab.title for tab in player.app.screen.dashboard.tabs]
        assert len([game for game in Game if game.title() in titles]) == games
        await player.press("escape")
        assert "Settings" in player.text


@pytest.mark.usefixtures("_three_rounds")
async def test_variants_sessions_and_help_are_told_apart():
    async with playing() as player:
        await open_wordle_page(player)
        for shown in ("standard (of 2)", "CRANE 3/6*", "HOUSE 2/6 ", "SLATE 2 2.5 …"):
            assert shown in player.text
        assert "MOIST" not in player.text
        await player.press("a")
        assert "CRANE" not in player.text
        await player.press("a", "a")
        await player.press("v")
        assert "MOIST 1/3" in player.text
        await player.press("t")
        assert "None yet" in player.text


@pytest.mark.usefixtures("_three_rounds")
async def test_a_past_round_opens_to_its_board():
    async with playing() as player:
        await open_wordle_page(player)
        await player.press("down", "enter")
        assert "H O U S E" in player.text
        await player.press("escape")
        await player.click("CRANE")
        assert "R E A C T" in player.text
        assert "help: list" in player.text


@pytest.mark.parametrize(("width", "height"), [(20, 24), (20, 7), (40, 11), (12, 3)])
def test_a_distribution_accounts_for_every_round(width, height):
    stats = Stats(215, {guesses: guesses for guesses in range(1, 21)}, None)
    lines = charts.distribution(stats, width, height)
    counts = [int(span.text) for line in lines for span in line if re.fullmatch(r" \d+", span.text)]
    assert sum(counts) == 215
    assert len(lines) <= height


def test_a_short_chart_keeps_its_rows_for_the_scores_that_occur():
    stats = Stats(1, {guesses: int(guesses == 11) for guesses in range(1, 14)}, 11)
    labels = [line[0].text.strip() for line in charts.distribution(stats, 20, 5)]
    assert labels == ["1–9", "10", "11", "12–13", "lost"]


async def test_the_overview_opens_on_no_zeros_for_somebody_without_dailies():
    History().merge([record for record in made_up(60) if record.daily is None])
    async with playing() as player:
        await player.press("s")
        assert "daily streak" not in player.text
        assert player.text.count("played") == 3
        assert player.text.count("lost") == 3


def test_the_latest_result_is_highlighted():
    def ink_used(latest):
        lines = charts.distribution(Stats(9, {1: 1, 2: 8}, latest), 20, 9)
        return "".join(span.text for line in lines for span in line if span.ink == "latest").strip()

    assert ink_used(None) == ""
    assert 0 < len(ink_used(1)) < len(ink_used(2))


def test_a_rise_of_a_third_of_a_guess_fills_a_small_graph():
    four = played(WORDLE, "crane", ["slate", "moist", "react", "crane"])
    five = played(WORDLE, "crane", ["slate", "moist", "house", "react", "crane"])
    rounds = [four] * 105 + [four, four, five] * 35
    top, _middle, bottom, _dates = guesses_graph(Report(four.variant, rounds, Streak()), 21, 4)
    assert top[-1].text.endswith("─")
    assert bottom[-1].text.startswith("─")


def test_the_years_legend_on_four_boards_begins_at_four_guesses():
    secrets = ["crane", "moist", "house", "slate"]
    round = played(Setup("wordle", boards=4), ",".join(secrets), secrets)
    lines = year_grid([round], round.day, Mock(shows_signs=False), 80)
    texts = [span.text for line in lines for span in line]
    assert [text for text in texts if " to " in text] == ["4 to 6", "8 to 9"]


def test_a_falling_trend_falls():
    rows = ["".join(span.text for span in line) for line in charts.line_chart([5, 4, 3], 9, 3)]
    assert rows == ["5.0┤──╮  ", "   │  ╰╮ ", "3.0┤   ╰─"]


@pytest.fixture
def _newspaper():
    hard = Setup("wordle", mode="hard")
    games = [
        (hard, "crane", ["crane"], 400),
        (WORDLE, "moist", ["slate", "slate", "slate", "moist"], 3),
        (hard, "house", ["slate", "rouse", "house"], 2),
        (hard, "watch", ["slate", "batch", "catch", "hatch", "match", "watch"], 1),
    ]
    History().merge(
        played(setup, secret, guesses, when=NOON - timedelta(days=ago), source=Source.OUTSIDE)
        for setup, secret, guesses, ago in games
    )
    list(analyse(someone(), bool))


@pytest.mark.usefixtures("_newspaper")
async def test_one_game_has_the_overview_to_itself_with_its_records_and_its_year():
    async with playing(size=(120, 40)) as player:
        await player.press("s")
        assert "No rounds yet" not in player.text
        for record in ("HOUSE 3/6", "CRANE 1/6", "WATCH 6/6"):
            assert record in player.text
        assert player.text.count("■") == 3 + 3  # and the legend's
        await player.press("up")
        assert player.text.count("■") == 1 + 3
        await player.press("3")
        assert "B A T C H" in player.text


@pytest.mark.usefixtures("_newspaper")
async def test_a_newspapers_history_is_one_and_hard_mode_is_a_filter():
    async with playing() as player:
        await open_wordle_page(player)
        counts = []
        for _ in range(3):
            counts.append(player.app.screen.report.stats.played)
            await player.press("h")
        assert counts == [4, 3, 1]


@pytest.mark.usefixtures("_newspaper")
async def test_past_rounds_are_searched_and_put_in_order():
    async with playing() as player:
        await open_wordle_page(player)
        rounds = player.app.screen.query_one("PastRounds")
        firsts = []
        for _ in range(4):
            firsts += rounds.selected.secrets
            await player.press("o")
        assert firsts == ["watch", "house", "moist", "crane"]  # latest, best, costliest, luckiest
        await player.press("o", "o")
        await player.press("/", *"rous")
        assert rounds.row_count() == 1
        assert rounds.selected.secrets == ("house",)
        await player.press("z")
        assert "None found" in player.text
        await player.press("escape")
        assert rounds.row_count() == 4


async def test_four_boards_have_no_bar_for_fewer_than_four_guesses():
    words = ["slate", "house", "crane", "moist"]
    History().merge([played(Setup("wordle", boards=4), ",".join(words), words)])
    async with playing(size=(120, 40)) as player:
        await player.press("s")
        assert re.findall(r"│ (\d) [▇·▏]", player.text) == list("456789")


@pytest.mark.usefixtures("_newspaper")
async def test_a_filter_never_turns_to_another_variant():
    History().merge(played(WORDLE, secret, [secret]) for secret in ("crane", "moist"))
    async with playing() as player:
        await player.press("s")
        await player.press("h", "h")  # to the rounds outside hard mode
        assert "played elsewhere (of 2)" in player.text
        assert player.app.screen.report.stats.played == 1


async def test_a_stray_round_of_another_game_leaves_the_calendar():
    days = (NOON - timedelta(days) for days in range(12))
    History().merge([played(WORDLE, "crane", ["crane"], when=day) for day in days])
    History().merge([played(Setup("jotto"), "house", ["house"])])
    async with playing() as player:
        await player.press("s")
        assert player.text.count("■") == 12 + 3


@pytest.fixture
def _two_rounds_waiting(_three_rounds):
    History().merge([played(WORDLE, "brave", ["crane", "brave"])])
    list(analyse(someone(), bool, limit=2))


@pytest.mark.usefixtures("_two_rounds_waiting")
async def test_the_dashboard_says_what_is_waiting_and_fills_in():
    async with playing() as player:
        await player.press("s")
        assert "handicap so far" in player.text
        assert "2 to analyse" in player.text
        await player.press("right")
        assert "2 to analyse" in player.text
        list(analyse(player.app.player, bool))
        player.app.screen.follow_analysis()
        await player.settle()
        assert "handicap ±" in player.text
        assert "to analyse" not in player.text


@pytest.mark.usefixtures("_two_rounds_waiting")
def test_the_commands_say_what_is_waiting():
    assert "The handicap leaves out 2 rounds" in run("stats").stdout
    assert run_json("stats")["stats"][0]["waiting"] == 2
    assert "leaves out 2 rounds" in run("play", "wordle", "--plain", input="!stats\n").stdout
    assert run_json("insights")["waiting"] == 0
    assert "leaves out" not in run("stats").stdout


async def test_the_palette_opens_no_second_dashboard_over_another_of_its_pages():
    async with playing() as player:
        await open_wordle_page(player)
        await player.app.run_action("stats")
        await player.press("escape")
        assert "Settings" in player.text


@pytest.mark.usefixtures("_newspaper")
async def test_a_search_stays_open_when_the_page_is_turned_and_turned_back():
    async with playing() as player:
        await open_wordle_page(player)
        await player.press("/", *"rou")
        await player.press("right", "left")
        assert "Find: ROU_" in player.text
        assert player.app.screen.query_one("PastRounds").row_count() == 1


async def test_the_selected_habit_stays_selected_when_the_page_is_turned_and_turned_back():
    slips = [("crane", ["mamma", "crane"]), ("house", ["mouse", "mouse", "fjord", "house"])]
    History().merge(played(WORDLE, secret, guesses) for secret, guesses in slips)
    async with playing() as player:
        await player.press("i")
        at_first_habit = player.text
        await player.press("down")
        at_second_habit = player.text
        assert at_second_habit != at_first_habit
        await player.press("left")
        await player.press("right")
        assert player.text == at_second_habit


@pytest.mark.usefixtures("_three_rounds")
async def test_a_click_on_the_first_cell_of_the_past_rounds_opens_the_latest():
    async with playing() as player:
        await open_wordle_page(player)
        first_cell = player.app.screen.query_one("PastRounds").content_region.offset
        await player.pilot.click(offset=first_cell)
        await player.settle()
        assert "R E A C T" in player.text


@pytest.mark.usefixtures("_three_rounds")
@pytest.mark.parametrize("tab", ["Overview", "Wordle", "Insights"])
async def test_any_key_may_be_the_first_before_the_history_has_been_read(tab, monkeypatch):
    monkeypatch.setattr(DashboardPage, "start_work", lambda *arguments: None)
    async with playing() as player:
        await player.press("s")
        await player.click(tab)
        for key in [*"vtahosr1", "up", "down", "pagedown", "delete", "enter", "/"]:
            await player.press("right", "left", key)  # turning back makes the page afresh
            assert player.app.screen.dashboard.tab.title == tab
