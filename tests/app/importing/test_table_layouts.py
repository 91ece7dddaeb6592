"""Tables of a group, tables with a row for each guess, and the roles of a table's columns."""

from collections import defaultdict
from datetime import date

import pytest

from app.importing.readers.files import read_file
from app.importing.readers.findings import Skipped, WordGame
from app.importing.readers.questions import NO_ANSWERS, Answers, UnsureColumns
from app.importing.readers.roles import ChosenRoles, Role
from app.importing.readers.tables import read_rows
from core import GameError
from tests.app.files import share, zipped

TODAY = date(2025, 1, 1)
GROUP = {"Ana": {957: "3/6", 958: "X/6", 969: "4/6"}, "Ben": {957: "5/6", 969: "2/6"}}
ROUNDS = {957: "crane algae alive", 969: "slate scram"}


def read(contents, *lists_of_roles):
    """Return what is found in a file. Each list of roles is written like "date,score"."""
    data = contents.encode() if isinstance(contents, str) else contents
    columns = tuple(ChosenRoles(tuple(map(Role, roles.split(",")))) for roles in lists_of_roles)
    return read_file(data, TODAY, Answers(columns=columns))


def games_by_player(items):
    """Return each player's guesses or else score, by puzzle."""
    games = defaultdict(dict)
    for item in items:
        game = item.content
        if item.is_game:
            text = " ".join(game.guesses) if isinstance(game, WordGame) else game.result
            games[item.sender][game.puzzle] = text
    return games


def reasons_for_skipping(items):
    return [item.content.why for item in items if isinstance(item.content, Skipped)]


@pytest.mark.parametrize(
    "table",
    [
        "Date,Ana,Ben\n2024-02-01,3,5\n2024-02-02,X,\n2024-02-13,4,2",
        "Wordle #,Ana,Ben\n957,3,5\n958,7,-\n969,4,2\nAverage,4.67,3.5\nTotal,14,7",
        "Wordle\n,Ana,Ben\nAverage,4.67,3.5\n2/1/24,3/6,5/6\n2/2/24,X/6,DNP\n2/13/24,4/6,2/6",
        "Date,Word,Ana,Ben,Winner,Average,Best score\n2024-02-01,alive,3,5,Ana,4,3\n"
        "2024-02-02,cleft,7,,Ana,7,7\n2024-02-13,scram,4,2,Ben,3,2\n,Wins,2,1",
        "Date,Ana's score,Ben's score,Min,Max\n"
        "2024-02-01,3,5,3,5\n2024-02-02,X,,7,7\n2024-02-13,4,2,2,4",
        f'Date,Ana,Ben\n2/1/24,"{share(957, 3)}","{share(957, 5)}"\n2/2/24,"{share(958, "X")}",\n'
        f'2/13/24,"{share(969, 4)}","{share(969, 2)}"',
        "Date,Ana,Ben\n2024-02-01,2024-03-06,2024-05-06\n2024-02-02,X/6,\n"
        "2024-02-13,2024-04-06,2024-02-06",
        "Player,2024-02-01,2024-02-02,2024-02-13,Average\nAna,3,X,4,4.67\nBen,5,,2,3.5",
        "Timestamp,Email Address,Your name,Date played,How many guesses?\n"
        "2/3/24 8:00,a@example.com,Ana,2/1/24,3\n2/3/24 8:01,a@example.com,Ana,2/2/24,X\n"
        "2/3/24 9:00,b@example.com,Ben,2/1/24,5\n2/13/24 8:00,a@example.com,Ana,2/13/24,4\n"
        "2/13/24 9:00,b@example.com,Ben,2/13/24,2",
        "2/1/24 8:00,Ana,3\n2/1/24 9:00,Ben,5\n2/2/24 8:00,Ana,X\n"
        "2/13/24 8:00,Ana,4\n2/13/24 9:00,Ben,2",
        "Date,Ana,Ben\n2024-02-01,3,5\n2024-02-02,X,\n2024-02-13,4,2\n,4.67,3.5",
        "Season,Date,Ana,Ben,Ana pts,Ben points\n"
        "2,2024-02-01,3,5,4,2\n2,2024-02-02,X,,0,\n2,2024-02-13,4,2,3,5",
        "Date,Team name,Player,Score\n2024-02-01,Reds,Ana,3\n2024-02-01,Blues,Ben,5\n"
        "2024-02-02,Reds,Ana,X\n2024-02-13,Reds,Ana,4\n2024-02-13,Blues,Ben,2",
        "Date,Ana,Ben,,Player,Average\n2024-02-01,3,5,,Ana,4.67\n2024-02-02,X,,,Ben,3.5\n"
        "2024-02-13,4,2",
        "Date,Ana,Ben,,Date,Ana,Ben\n2024-02-01,3,5,,2024-02-13,4,2\n2024-02-02,X,\n2024-02-13,4,2",
        ",Ana,,Ben,\nDate,Score,Points,Score,Points\n"
        "2024-02-01,3,4,5,2\n2024-02-02,X,0,,\n2024-02-13,4,3,2,5",
        "Date,Ana,,Ben\n2024-02-01,3,,5\n2024-02-02,X\n2024-02-13,4,,2",
        "Date,Ana,Ben\n2024-02-01,3,5\n2024-02-02,X,\n\nDate,Ben,Ana\n2024-02-13,2,4",
        "Date,Ana\n2024-02-02,X\n\nDate,Ben,Ana\n2024-02-01,5,3\n2024-02-13,2,4",
        "Wordle,Ana,Ben\n957,3,5\n958,X,\n969,4,2\n\nGuesses,Ana,Ben\n1,0,0\n2,0,1\n3,1,0",
        "Date,Answer,Ana,Ben\n2024-02-01,alive,3,5\n2024-02-02,naïve,X,\n2024-02-13,scram,4,2",
    ],
    ids=[
        "a column each",
        "summaries below",
        "a title and a summary above",
        "summaries beside",
        "names inside headings",
        "share texts",
        "scores that became dates",
        "a row for each player",
        "a form",
        "a form without headings",
        "averages without a label",
        "a season and points",
        "teams",
        "a ranking beside",
        "a copy beside",
        "names in a row above the headings",
        "an empty column between players",
        "a later table in another order",
        "a later table with a new player",
        "a distribution below",
        "an answer that was given an accent",
    ],
)
def test_a_groups_table(table):
    items = read(table)
    assert games_by_player(items) == GROUP
    assert reasons_for_skipping(items) == []


def test_rows_of_cells_are_read_like_text():
    rows = [[], ["Date", "Score"], ["2024-02-01", "3"]]
    game, _top = read_rows(rows, TODAY, NO_ANSWERS)
    assert game.place == "line 3"
    assert game.content.result == "3/6"


def test_two_columns_with_one_name_are_two_players():
    items = read("Date,Sam,Sam\n2024-02-01,3,5")
    assert games_by_player(items) == {"Sam": {957: "3/6"}, "Sam (2)": {957: "5/6"}}


def test_zero_is_no_loss_where_losses_have_another_mark():
    items = read("Date,Ana,Ben\n2024-02-01,3,0\n2024-02-02,X,4")
    assert games_by_player(items)["Ben"] == {958: "4/6"}
    [reason] = reasons_for_skipping(items)
    assert reason.startswith("0 may be a day that wasn't played")


def test_a_run_of_zeros_before_a_player_joined_is_no_run_of_losses():
    items = read("Puzzle,Ana,Ben\n957,3,0\n958,4,0\n959,4,0\n960,5,3")
    assert games_by_player(items)["Ben"] == {960: "3/6"}


def test_further_games_beside_the_first_are_not_filed_under_their_days():
    with pytest.raises(GameError, match="side by side"):
        read("Feb,Ana,Ben,,March,Ana,Ben\n2024-02-01,3,4,,2024-03-01,2,2")


def rows_of_guesses(headings, layout):
    """Return a table of `ROUNDS`, with a row in this layout for each guess."""
    lines = [headings]
    for puzzle, game in ROUNDS.items():
        guesses = game.split()
        day = f"2024-02-{puzzle - 956:02}"
        for turn, guess in enumerate(guesses, 1):
            cells = {"day": day, "puzzle": puzzle, "answer": guesses[-1], "score": len(guesses)}
            cells["day_once"] = day if turn == 1 else ""
            lines.append(layout.format(guess=guess, turn=turn, index=turn - 1, **cells))
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("headings", "layout"),
    [
        ("date,word,guess,guess_no", "{day},{answer},{guess},{turn}"),
        ("date,answer,guess", "{day},{answer},{guess}"),
        ("puzzle,word,attempt", "{puzzle},{guess},{turn}"),
        ("time,guess_index,guess,score", "{day} 08:0{turn},{index},{guess},{score}"),
        ("date,try,guess", "{day_once},{turn},{guess}"),
        ("", "{day},{guess},{turn}"),
    ],
)
def test_a_row_for_each_guess(headings, layout):
    items = read(rows_of_guesses(headings, layout))
    assert games_by_player(items) == {"": ROUNDS}


def test_several_players_guesses_in_any_order():
    table = (
        "date,player,turn,guess\n2024-02-01,Ana,2,alive\n2024-02-01,Ben,1,slate\n"
        "2024-02-01,Ana,1,crane\n2024-02-01,Ben,2,alive"
    )
    games = games_by_player(read(table))
    assert games == {"Ana": {957: "crane alive"}, "Ben": {957: "slate alive"}}


def test_one_name_is_one_player_however_its_accent_is_encoded():
    table = "date,player,guess\n2024-02-01,Zoe\u0308,crane\n2024-02-01,Zo\u00eb,alive"
    [games] = games_by_player(read(table)).values()
    assert games == {957: "crane alive"}


def test_a_guess_is_no_label_of_a_summary():
    items = read("date,turn,guess\n2024-02-01,1,crane\n,2,count")
    assert games_by_player(items) == {"": {957: "crane count"}}


def test_a_comment_beside_a_guess_is_no_further_guess():
    table = rows_of_guesses("date,guess,turn", "{day},{guess},{turn}")
    items = read(table + "\n2024-02-14,crane again,1\n2024-02-14,talon,2")
    assert games_by_player(items) == {"": ROUNDS}
    assert reasons_for_skipping(items) == ["one of its game's guesses has several words"]


def numbered_guesses(guesses, turns):
    """Return a table with a row for each of these guesses at the answer "alive"."""
    numbered = zip(guesses.split(), turns, strict=True)
    rows = [f"2024-02-01,alive,{guess},{turn}" for guess, turn in numbered]
    return "\n".join(["date,answer,guess,turn", *rows])


SIX_WRONG_GUESSES = "crane slate moist pudgy blimp olive"


@pytest.mark.parametrize(
    "table",
    [
        numbered_guesses(f"{SIX_WRONG_GUESSES} alive", range(1, 8)),
        f"Date,Guesses\n2024-02-01,{SIX_WRONG_GUESSES} alive",
        f"Date,G1,G2,G3,G4,G5,G6,G7\n2024-02-01,{SIX_WRONG_GUESSES.replace(' ', ',')},alive",
    ],
    ids=["a row each", "one cell", "a column each"],
)
def test_the_answer_as_a_seventh_guess_is_a_loss(table):
    [game] = [item.content for item in read(table) if item.is_game]
    assert game.guesses == tuple(SIX_WRONG_GUESSES.split())
    assert game.secret == "alive"


def test_a_slip_in_the_numbers_of_a_whole_game_is_forgiven():
    items = read(
        numbered_guesses("crane slate olive alive", [1, 2, 3, 3]), "date,answer,guess,turn"
    )
    assert games_by_player(items) == {"": {957: "crane slate olive alive"}}


@pytest.mark.parametrize(
    ("guesses", "turns"),
    [
        ("crane slate alive", [1, 2, 4]),
        ("crane slate slate alive", [1, 2, 2, 3]),
        ("crane slate moist alive", [1, 2, 1, 2]),
    ],
    ids=["a missing row", "a repeated row", "two games"],
)
def test_numbers_that_leave_the_score_in_doubt_are_not_forgiven(guesses, turns):
    items = read(numbered_guesses(guesses, turns), "date,answer,guess,turn")
    assert games_by_player(items) == {}


def test_a_game_with_a_missing_guess_is_passed_over():
    table = rows_of_guesses("date,guess,turn", "{day},{guess},{turn}")
    items = read(table + "\n2024-02-14,crane,1\n2024-02-14,talon,3")
    assert games_by_player(items) == {"": ROUNDS}
    assert reasons_for_skipping(items) == ["its game's guesses aren't numbered 1, 2, 3 and so on"]


@pytest.mark.parametrize(
    ("table", "roles"),
    [
        ("Date,Coffees\n2024-02-01,3", "date,score"),
        ("2024-02-01,3,5\n2024-02-02,4,4", "date,player-scores,player-scores"),
        ("Date,Score,Ana,Ben\n2024-02-01,3,3,4", "date,score,-,-"),
        ("Date,Score,Result\n2024-02-01,3,4", "date,score,-"),
        ("Date,Answer,Num vowels\n2024-02-01,alive,3", "date,answer,-"),
        ("Name,Solo,Score\nAna,18,3\nBen,9,4\nCy,11,4", "player,puzzle,score"),
        (
            "Date,Ana,Ben,Cy\n2024-02-01,3,4,away\n2024-02-02,4,4,away\n2024-02-03,4,4,3",
            "date,player-scores,player-scores,-",
        ),
        ("Date,Attempts\n2024-02-01,1\n2024-02-01,2", "date,score"),
        ("2024-02-01,grace,3\n2024-02-02,grace,X", "date,answer,score"),
        ("2024-02-01,Ana,Bath,3\n2024-02-02,Ben,York,4", "date,player,-,score"),
    ],
)
def test_a_doubt_brings_the_likeliest_roles(table, roles):
    with pytest.raises(UnsureColumns) as raised:
        read(table)
    assert ",".join(raised.value.table.roles) == roles


def test_the_players_roles_overrule_the_headings():
    items = read("Date,Score,Notes\n2024-02-01,3,5", "date,-,score")
    assert games_by_player(items) == {"": {957: "5/6"}}


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ("date,score,score", "only one column can be 'score'"),
        ("date,score,player-scores", "can't have both"),
        ("date,score,turn", "needs one column to be 'guess'"),
        ("date,-,-", "no column is taken for guesses or scores"),
        ("date,score", "no table of 2 columns, only of 3"),
    ],
)
def test_roles_that_cannot_be_right_are_refused(roles, cause):
    with pytest.raises(GameError, match=cause):
        read("Date,Score,Notes\n2024-02-01,3,5", roles)


def test_each_table_in_a_zip_gets_the_roles_of_its_width():
    tables = {"a.csv": "Date,Me\n2024-02-01,3", "b.csv": "Date,Me,Notes\n2024-02-02,4,phew"}
    items = read(zipped(tables), "date,score", "date,score,-")
    assert games_by_player(items) == {"": {957: "3/6", 958: "4/6"}}


def test_a_list_of_answers_does_not_hold_up_a_zip():
    tables = {"a.csv": "Date,Answer\n2024-02-01,alive", "b.csv": "Date,Score\n2024-02-02,4"}
    items = read(zipped(tables))
    assert games_by_player(items) == {"": {958: "4/6"}}
    [reason] = reasons_for_skipping(items)
    assert reason.startswith("it lists answers")


@pytest.mark.parametrize("headings", ["First name,Last name", "Name,Surname", "Vorname,Nachname"])
def test_players_who_share_a_first_name_are_told_apart_by_their_last(headings):
    table = f"Date,{headings},Score\n2024-02-01,Ana,Lee,3\n2024-02-01,Ana,Ruiz,5\n2024-02-02,Ben,,4"
    senders = [item.sender for item in read(table) if item.is_game]
    assert senders == ["Ana Lee", "Ana Ruiz", "Ben"]
