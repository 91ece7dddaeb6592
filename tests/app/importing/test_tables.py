"""Spreadsheets of games and of results."""

import pytest

from app.importing.readers.questions import AmbiguousDates
from app.importing.senders import WhoseGames
from app.storage.history import History
from core import GameError
from tests.app.files import bring, held, puzzle, share

FIRST = puzzle("2024-02-01")
SECOND = puzzle("2024-02-13")
GAMES = {FIRST: "crane alive", SECOND: "slate moist scram"}
RESULTS = {FIRST: "2/6", SECOND: "X/6"}
SIX_GUESSES = "match batch patch hatch latch catch"


@pytest.mark.parametrize(
    "table",
    [
        "date,guesses\n2024-02-01,crane alive\n2024-02-13,slate moist scram",
        "2024-02-01,crane alive\n2024-02-13,slate moist scram",
        "2024-02-01 crane alive\n2024-02-13 slate moist scram",
        "2024-02-01,alive,crane,alive\n2024-02-13,scram,slate,moist,scram",
        "2024-02-01,crane,alive,,alive\n2024-02-13,slate,moist,scram,scram",
        'Day;Words\n01.02.24;"CRANE, ALIVE"\n13.02.24;Slate,Moist,Scram',
        "When,My guesses\n2/1/2024 8:15 AM,crane;alive\n2/13/2024 9:00 PM,slate>moist>scram",
        "My Wordle, 2024\nSaved 2024-03-01\n\nDate\tGuess 1\tGuess 2\tGuess 3\n"
        "Thu 1 Feb 2024\tcrane\talive\n\t\t\t\nFebruary 13th, 2024\tslate\tmoist\tscram\n",
        "Wordle #,1st,2nd,3rd,Answer,Notes\n"
        "957,crane,alive,-,alive,lucky\n#969,slate,moist,scram,scram,",
        "Third,Guess 2,Opener,Date\n,alive,crane,2024-02-01\nscram,moist,slate,2024-02-13",
        "#957: crane, alive\n#969: slate, moist, scram",
        "Datum;Versuche\n1. Februar 2024;crane alive\n13 de febrero de 2024;slate moist scram",
        "#,Date,1,2,3,Score\n1,20240201,crane,alive,,2\n2,20240213,slate,moist,scram,3/6",
        "Date,Word,Tries,Guess1,Guess2\n45323,ALIVE,2,crane,\n45335,SCRAM,3,slate,moist",
        "| Date | Guesses |\n| --- | --- |\n"
        "| 1-Feb-24 | crane alive |\n| 13-Feb-24 | slate moist scram |",
        "sep=;\nDatum;Versuche;Lösung\n"
        "2024/02/01;crane alive;alive\n2024/02/13;slate moist scram;scram",
        "date,guesses\n2024-02-01,crane alive\ndate,guesses\n2024-02-13,slate moist scram\nTotal,",
    ],
)
def test_a_table_of_games(table):
    assert bring(table).summary == "Imported 2 rounds"
    assert held() == GAMES


@pytest.mark.parametrize(
    "table",
    [
        "Date,Score\n2024-02-01,2\n2024-02-02,\n2024-02-13,X",
        "Date,Wordle,Quordle\n2024-02-01,2,7\n2024-02-13,X,5",
        "Date,Connections score,Wordle score\n2024-02-01,1,2\n2024-02-13,4,X",
        "Puzzle,Date,Score\n1,2024-02-01,2\n20,2024-02-13,X",
        "Year,Month,Day,Score\n2024,2,1,2\n2024,Feb,13,X",
        "Date,Guesses,Solved\n2024-02-01,2,x\n2024-02-13,6,",
        "Date,Guesses,Failed\n2024-02-01,2,no\n2024-02-13,6,yes",
        f'Date,Score,Share\n2024-02-01,2,"{share(FIRST, 2)}"\n2024-02-13,X,',
        "2/1/24 - 2/6\n2/13/24 - X/6",
        "2024-02-01\t2/6\n2024-02-13\tx/6",
        "Date,Streak,Guesses,Word\n01/02/2024,1,2,ALIVE\n13/02/2024,0,fail,SCRAM",
        "Puzzle,Attempts,Won\n957,2.0,TRUE\n969,6.0,FALSE",
        "No.;Date;Result\n957;1/2/2024;2-Jun\n969;13/2/2024;7",
        f'Timestamp,Paste it here\n2/1/2024,"{share(FIRST, 2)}"\n2/13/2024,"{share(SECOND, "X")}"',
    ],
)
def test_a_table_of_results(table):
    assert bring(table).summary == "Imported 2 results"
    assert held() == RESULTS


def test_an_opener_alone_makes_a_result():
    bring("Date,Starting word,Answer,Score\n2024-02-01,crane,alive,4")
    assert held() == {FIRST: "4/6"}


def test_a_loss_needs_its_answer_to_be_a_round():
    with_answer = f"2024-02-01,{SIX_GUESSES},watch,X"
    without_answer = f"2024-02-13,{SIX_GUESSES},,X"
    bring(f"date,guesses,answer,score\n{with_answer}\n{without_answer}")
    assert held() == {FIRST: SIX_GUESSES, SECOND: "X/6"}
    [record] = History().finished()
    assert not record.won


def test_six_guesses_and_nothing_more_are_taken_as_a_win_and_that_is_said():
    [remark] = bring(f"date,guesses\n2024-02-01,{SIX_GUESSES}").details
    assert remark.startswith("line 2: the table has no answers")


def test_hard_mode_is_kept_where_the_guesses_obey_it():
    table = "date,guesses,hard mode\n2024-02-01,crane alive,Y\n2024-02-13,slate moist scram,yes"
    assert "line 3: a guess breaks" in bring(table).details[0]
    assert held() == {FIRST: "crane alive*", SECOND: "slate moist scram"}


def test_a_guess_that_we_do_not_know_is_taken():
    bring("date,guesses,hard\n2024-02-01,qzxjk alive,true")
    assert held() == {FIRST: "qzxjk alive*"}


def test_odd_rows_are_named_and_the_rest_taken():
    lines = [
        "date,guesses,answer",
        "2024-02-01,crane alive,alive",
        "2024-02-02,cran alive,alive",  # a short guess
        "soon,crane alive,alive",  # no date
        "2024-02-04,crane,alive",  # unfinished
        "2031-01-01,alive,alive",  # in the future
        "2024-02-01,alive,alive",  # a second game for one day
        "2020-01-01,alive,alive",  # before the first puzzle
        "2024-02-13,slate moist scram,scram",
    ]
    outcome = bring("\n".join(lines))
    assert outcome.summary == "Imported 2 rounds; 6 passed over"
    places = [detail.split(":")[0] for detail in outcome.details]
    assert places == ["line 3", "line 4", "line 5", "line 6", "line 7", "line 8"]
    assert held() == GAMES


def test_dates_that_could_be_read_two_ways():
    table = "Date,Score\n01/02/2024,2\n02/02/2024,3"
    with pytest.raises(
        AmbiguousDates, match="line 2: the date '01/02/2024' could be read two ways"
    ):
        bring(table)
    assert held() == {}

    bring(table, dates="mdy")
    assert held() == {puzzle("2024-01-02"): "2/6", puzzle("2024-02-02"): "3/6"}


@pytest.mark.parametrize(
    "table",
    [
        "Date,Player,Score\n2024-02-01,Alice,2\n2024-02-01,Bob,5\n2024-02-13,Alice,X",
        "Timestamp,Your name,Your score\n2024-02-01,Alice,2\n2024-02-01,Bob,5\n2024-02-13,Alice,X",
        "Date,Alice,Bob\n2024-02-01,2,5\n2024-02-13,X,",
        f'2/1/24\tAlice\t"{share(FIRST, 2)}"\n2/1/24\tBob\t"{share(FIRST, 5)}"\n'
        f'2/13/24\tAlice\t"{share(SECOND, "X")}"',
    ],
)
def test_a_table_of_several_people(table):
    with pytest.raises(WhoseGames, match=r"Alice \(2\) and Bob \(1\)"):
        bring(table)
    assert bring(table, "alice").summary.endswith("from Alice; 1 by other people left out")
    assert held() == RESULTS


def test_games_without_dates_count_once():
    table = "guesses\ncrane alive\nslate moist scram"
    assert bring(table).summary == "Imported 2 rounds"
    assert bring(table).summary == "Nothing new; 2 already here"
    assert [record.turns for record in History().finished()] == [2, 3]


def test_a_first_row_is_no_header_for_saying_hard():
    bring("2024-02-01,2,hard\n2024-02-13,X,normal")
    assert held() == {FIRST: "2/6*", SECOND: "X/6"}


def test_other_games_rows_are_passed_over():
    bring("Date,Game,Score\n2024-02-01,Wordle,2\n2024-02-02,Nerdle,3\n2024-02-13,Wordle,X")
    assert held() == RESULTS


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,price\nbread,2.50\nmilk,0.99", "These can be imported"),
        ("crane\nslate\nadieu", "These can be imported"),
        ("Date,Starting word\n2024-02-01,crane", "doesn't say how each game went"),
        ("Day,Guesses\n1 Feb,crane alive", "'1 Feb' isn't a whole date"),
        ("Month,Day,Score\nJanuary,13,4", "isn't a whole date"),
        ('Date,Score,Notes\n2024-02-01,4,"good\n2024-02-02,3,', "line 2: a quotation mark"),
        ("Date,Score,,Date,Score\n2024-01-01,4,,2024-02-01,3", "side by side"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(table, cause):
    with pytest.raises(GameError, match=cause):
        bring(table)
