"""`league`, on a group's chat or table."""

import json

import pytest
from rich.cells import cell_len

from tests.app.command import refusal, run, run_json
from tests.app.files import share, zipped
from tests.groups import as_table, as_whatsapp_chat, games_from

STEADY_GAP = games_from({"Ana Lee": "3434" * 10, "Ben": "445X" * 10})
CLOSE = games_from({"Ana": "343534", "Ben": "434454"})


def printed(games, *options):
    result = run("league", "-", *options, input=as_whatsapp_chat(games))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_zipped_chat_gives_the_best_first_and_stores_nothing(tmp_path, home):
    chat = tmp_path / "chat.zip"
    chat.write_bytes(zipped({"_chat.txt": as_whatsapp_chat(STEADY_GAP)}))

    ana, ben = run_json("league", chat)["players"]

    assert ana["name"] == "Ana Lee"
    assert ana["games"] == 40
    assert ana["rating"] == -0.75
    assert ana["low"] < ana["rating"] < ana["high"] < 0
    assert ana["better_than"] == ["Ben"]
    assert ben["mean"] == 5
    assert not home.exists()


def test_a_table_gives_the_same_league_as_a_chat():
    from_table = run("league", "-", "--json", input=as_table(STEADY_GAP)).stdout
    assert from_table == printed(STEADY_GAP, "--json")


def test_the_summary_is_a_few_plain_lines():
    assert printed(STEADY_GAP, "--summary").splitlines() == [
        "League, 1 Mar 2024 to 9 Apr 2024",
        "Guesses a game beside the group (lower is better):",
        "1. Ana Lee −0.75 ±0.18, posted 100%",
        "2. Ben +0.75 ±0.18, posted 100%",
        "First place goes to Ana Lee, by more than luck.",
        "April alone: Ana Lee −0.83, Ben +0.83",
        "Longest streak: Ana Lee (40 days)",
        "Hardest day: 9 Apr 2024 (5.5 guesses)",
    ]


def test_the_summary_names_no_winner_without_evidence():
    summary = printed(CLOSE, "--summary")
    assert "Too close to call" in summary
    assert "First place" not in summary


def test_the_summary_says_who_is_behind_while_first_place_is_open():
    games = games_from({"Ana": "3434" * 10, "Ben": "4343" * 10, "Cy": "5656" * 10})
    lines = printed(games, "--summary").splitlines()
    assert "Too close to call for first place: Ana and Ben." in lines
    assert "But Ana is ahead of Cy by more than luck." in lines


def test_one_shared_day_shows_that_the_margin_is_unknown():
    assert "Ana −0.50 ±?," in printed(games_from({"Ana": "3", "Ben": "4"}), "--summary")


def test_an_unrated_player_comes_last_with_the_reason():
    games = STEADY_GAP + games_from({"Cy": "11"})
    assert "Too few shared games for a rating: Cy." in printed(games)
    newcomer = json.loads(printed(games, "--json"))["players"][-1]
    assert newcomer["name"] == "Cy"
    assert newcomer["rating"] is None


def test_twenty_long_names_fit_80_columns_and_stay_text():
    names = [f"[bold]{number} 山田 of the very long name" for number in range(20)]
    tables, _, _summary = printed(games_from(dict.fromkeys(names, "345" * 12))).partition(
        "To paste"
    )
    assert "[bold]19 山田" in tables
    assert max(map(cell_len, tables.splitlines())) <= 80


def test_a_head_to_head_takes_part_of_a_name():
    lines = printed(STEADY_GAP, "--versus", "ben", "ana").splitlines()
    assert lines == [
        "Ben against Ana Lee, over 40 puzzles: 0–30, 10 level.",
        "Ana Lee needed 1.50 fewer guesses a game on those.",
        "The league puts Ana Lee ahead by more than luck.",
    ]


def test_a_head_to_head_is_in_the_json():
    versus = json.loads(printed(STEADY_GAP, "--json", "--versus", "Ben", "Ana"))["versus"]
    assert versus["results"] == {"ahead": 0, "level": 10, "behind": 30}
    assert versus["better"] == "Ana Lee"


@pytest.mark.parametrize(
    ("other", "reason"), [("Zed", "who are Ana and Ben"), ("ANA", "two different players")]
)
def test_a_head_to_head_needs_two_of_the_players(other, reason):
    assert reason in refusal("league", "-", "--versus", "Ana", other, input=as_table(CLOSE))


def test_a_second_score_is_passed_over_and_a_copy_is_not_mentioned():
    second_score, copy = games_from({"ANA": "14"})
    result = run("league", "-", "--json", input=as_whatsapp_chat([*CLOSE, second_score, copy]))
    assert "Counted 12 games; 1 passed over" in result.stderr
    assert "Ana had already posted another score for puzzle 986" in result.stderr
    assert result.stdout == printed(CLOSE, "--json")


def test_a_puzzle_from_the_future_is_passed_over():
    chat = f"{as_whatsapp_chat(CLOSE)}\n07/03/2024, 08:00 - Ben: {share(98_765, 1)}"
    result = run("league", "-", "--json", input=chat)
    assert "puzzle 98,765 hasn't come out yet" in result.stderr
    assert result.stdout == printed(CLOSE, "--json")


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (as_whatsapp_chat(games_from({"Ana": "345"})), "only the games of Ana"),
        (f"{share(1000, 3)}\n\n{share(1000, 4)}", "no players' names"),
        ("", "it is empty"),
    ],
    ids=["one person", "no names", "empty"],
)
def test_a_file_without_a_group_is_refused_with_the_reason(contents, reason):
    assert reason in refusal("league", "-", input=contents)


def test_without_a_file_it_rates_the_player_and_their_friends():
    run("import", "-", "--sender", "Ben", "--friends", input=as_whatsapp_chat(STEADY_GAP))
    friend, own = run_json("league")["players"]
    assert friend["name"] == "Ana Lee"
    assert own["rating"] == 0.75
    assert run("league").stdout.startswith("Wordle: 2 players")
    assert run_json("league", "--game", "jotto")["players"] == []


def test_without_friends_it_says_how_to_get_a_league():
    assert "No friends' games yet" in run("league").stdout


@pytest.mark.parametrize(
    "options", [("-", "--game", "jotto"), ("--dates", "dmy"), ("--summary", "--json")]
)
def test_options_that_would_do_nothing_are_refused(options):
    assert "Usage:" in refusal("league", *options)


def test_a_question_about_a_table_is_answered_as_for_import():
    table = "date,player,score\n01/02/2024,Ana,3\n01/02/2024,Ben,4"
    assert "--dates dmy" in refusal("league", "-", input=table)
    answered = run("league", "-", "--dates", "dmy", "--summary", input=table)
    assert "1 Feb 2024" in answered.stdout
