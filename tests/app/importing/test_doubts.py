"""Only what a file plainly says is stored. The rest brings a question, a reason or a remark."""

import json

import pytest

from app.importing.readers.questions import ForeignWords, UnsureColumns
from app.importing.senders import WhoseGames
from core import GameError
from tests.app.files import MISS, WIN, bring, held, puzzle, share

FIRST = puzzle("2024-02-01")


def table(headings, *rows):
    """Return a table with these rows, on the days from 1 February 2024. It may lack headings."""
    lines = [f"2024-02-{day:02},{row}" for day, row in enumerate(rows, 1)]
    return "\n".join([f"Date,{headings}", *lines] if headings else lines)


@pytest.mark.parametrize(
    "heading",
    [
        "Score",
        "My Wordle score",
        "Ana's score",
        "Score (out of 6)",
        "Number of attempts",
        "How many guesses did it take?",
        "# of tries",
        "num_guesses",
        "Total guesses",
        "Got it in",
        "Score/6",
        "Guesses (X = miss)",
        "Guesses until correct",
        "Wordle",
        "Anzahl Versuche",
        "Puntuación",
        "Tentativi",
        "Pogingen",
        "",
    ],
)
def test_plain_figures_are_scores_under_a_heading_that_says_so(heading):
    bring(table(heading, 3, 4))
    assert held() == {FIRST: "3/6", FIRST + 1: "4/6"}


@pytest.mark.parametrize(
    "file",
    [
        table("Ana", "3", "X"),
        table("How it went", "3/6", "4/6"),
        table("", "alive,3", "scram,6"),
        table("Wordle streak,Guesses", "1,3", "2,4"),
        table("Sleep score,Score", "1,3", "2,4"),
        table("Answer,Score,Mood", "alive,3,Happy", "scram,4,Sad"),
        table("Location,Score", "Home,3", "London,4"),
        table("Answer,Score", "alive,3", "scarm,4", "talon,2"),
        table("", "Donnerstag,3", "Freitag,4"),
        table("", "jeudi,3", "vendredi,4"),
        table("", "3,so close", "4,phew"),
        table("Weather,Score", "Sunny,3", "Rain,4"),
        table("Opener,Score", "soare,3", "salet,4", "roate,4", "tares,5"),
        table("Opening word,Score", "soare,3", "salet,4", "roate,4", "tares,5"),
        table("Answer,Score", "alive,3", "forgot,", "holiday,"),
        table("", "1,3", "2,4", "3,4", "4,2"),
        "2024-01-31,-\n" + table("", 3, 4),
        f"{FIRST - 1},-\n{FIRST},3\n{FIRST + 1},4",
        "Wordle and Nerdle\n" + table("Nerdle,Wordle", "5,3", "2,4"),
    ],
)
def test_no_question_is_asked_where_the_file_is_plain(file):
    bring(file)
    assert held()[FIRST] == "3/6"


@pytest.mark.parametrize(
    "file",
    [
        table("Coffees", 3, 4),
        table("Answer,Rarity", "cheek,2", "ample,3"),
        table("Answer,Obscurity score", "cheek,2", "ample,3"),
        table("Wordle difficulty", 2, 3),
        table("Words learned", 2, 3),
        table("Gym", "x", "x"),
        table("Result", 1, 0, 1),
        table("Score", 5, 6, 7, 9, 12),
        table("", "CHEEK,2", "AMPLE,2", "OLIVE,3"),
        table("", 1, 2, 3, 4, 5),
        table("Nerdle", "3/6", "4/6"),
    ],
)
def test_figures_that_may_be_something_else_bring_a_question(file):
    with pytest.raises(UnsureColumns):
        bring(file)
    assert held() == {}


@pytest.mark.parametrize("column", ["3", "ana"])
def test_the_player_can_say_which_column_has_the_scores(column):
    bring(table("Answer,Ana", "alive,3", "scram,4"), score=column)
    assert held() == {FIRST: "3/6", FIRST + 1: "4/6"}


def test_a_column_that_is_not_there():
    with pytest.raises(GameError, match="no column 'Ben', only 'Date' and 'Ana'"):
        bring(table("Ana", 3), score="Ben")


@pytest.mark.parametrize(
    "file",
    [
        "id,word,score\n700,книга,4\n701,ветер,3",
        table("Слово,Score", "книга,4", "ветер,3"),
        table("Palabra,Intentos", "perro,4", "nieve,3", "playa,5"),
        table("Guesses", "katze hunde vogel", "blume tisch"),
        table("Answer,Score", "planet,4", "garden,3"),
        table("Guess 1,Guess 2,Score", "planet,garden,2", "silver,bridge,2"),
        table("", "fiume,4/6", "notte,3/6"),
        table("Answer,Share", f'fiume,"{share(FIRST, 2)}"', f'notte,"{share(FIRST + 1, 3)}"'),
        json.dumps({"boardState": ["vogel"], "dayOffset": 900, "status": "WIN"}),
        table("Mot,Essais", "table,4", "plage,3", "rouge,5", "livre,2", "train,4", "monde,3"),
        table("Word,Score", "किताब,4", "पानी,3"),
        table("Answer,Score", "12+35=47,4", "48-32=16,3"),
        "My Nerdle scores\n" + table("Score", 3, 4),
    ],
    ids=range(13),
)
def test_another_games_words_bring_a_question(file):
    with pytest.raises(ForeignWords):
        bring(file)
    assert held() == {}


def test_the_player_can_vouch_for_odd_words():
    bring(table("Answer,Score", "alvie,3"), is_new_york_times=True)
    assert held() == {FIRST: "3/6"}


def test_one_row_from_another_language_is_passed_over():
    outcome = bring(table("Answer,Score", "alive,3", "книга,4", "scram,2"))
    assert outcome.details[-1] == "line 3: 'книга' can't be one of the newspaper's answers"
    assert held() == {FIRST: "3/6", FIRST + 2: "2/6"}


def entries(layout, headings="", days_apart=0):
    """Return a table with a row in this layout for each of three people's games."""
    scores_by_name = {"Benny": 5, "Ana": 3, "Cy Young": 4}
    lines = [headings]
    for place, (name, score) in enumerate(scores_by_name.items()):
        days_later = place * days_apart
        share_text = share(999 + days_later, score)
        lines.append(layout.format(day=14 + days_later, name=name, score=score, share=share_text))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "file",
    [
        entries('3/{day}/2024 7:1{score}:00\t{name}\t"{share}"'),
        entries('3/{day}/2024 7:1{score}:00\t{name}\t"{share}"', days_apart=1),
        entries('3/{day}/2024,"{share}",{name}'),
        entries('3/{day}/2024,"{share}",{name}', days_apart=1),
        entries('{name},"{share}"'),
        entries('3/{day}/2024,{name},"{share}"', "Timestamp,Kuka olet?,Paste it", days_apart=1),
        entries("3/{day}/2024,{name},{score}"),
        entries("3/{day}/2024,{name},{score}", days_apart=1),
        entries("3/{day}/2024,{score},{name}", "Date,Score,Cousin"),
        entries("3/{day}/2024,{name},{score}", "Date,Cousin,Score", days_apart=1),
        entries('2024/03/{day}(Thu)\n08:05\t{name}\t"{share}"', days_apart=1),
        json.dumps([{"name": "Ana", "result": share(9, 3)}, {"name": "Cy", "result": share(8, 4)}]),
        json.dumps([{"who": "Ana", "result": share(9, 3)}, {"who": "Cy", "result": share(8, 4)}]),
        entries(
            '3/{day}/2024,"{share}",{name}',
            "Timestamp,Paste it,Name (first and last)",
            days_apart=1,
        ),
        entries("3/{day}/2024,{score},{name}", "Date,Score,Which one are you?", days_apart=1),
        table("", "4,Ben", "3,Ana", "4,Ben", "5,Ben"),
    ],
    ids=range(16),
)
def test_several_peoples_entries_bring_a_question(file):
    with pytest.raises(WhoseGames, match=r"Ana \(1\)"):
        bring(file)

    bring(file, "Ana")
    assert list(held().values()) == ["3/6"]


def test_names_without_capitals_in_a_form_bring_a_question():
    with pytest.raises(WhoseGames, match=r"ana \(1\)"):
        bring(table("", f'ben,"{share(9, 4)}"', f'ana,"{share(8, 3)}"', f'cy,"{share(7, 4)}"'))


def test_a_word_that_every_row_has_is_not_a_name():
    assert bring(table("Season,Score", "Winter,3", "Winter,4")).summary == "Imported 2 results"


@pytest.mark.parametrize(
    "file",
    [
        "Date,Player,Score\n2024-02-01,Zoë,3\n2024-02-02,ZOË,4\n2024-02-03,Zoë,5",
        f"Zoë: {share(1, 3)}\nzoë: {share(2, 4)}\nZoë: {share(3, 5)}",
    ],
    ids=range(2),
)
def test_one_name_in_two_letter_cases_is_one_person(file):
    assert bring(file).summary == "Imported 3 results from Zoë"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (table("Answer,Num vowels", "cheek,2", "ample,2"), "lists answers"),
        (table("Word,Vowels,Consonants", "cheek,2,3", "olive,3,2"), "lists answers"),
        (table("Ana,Ben", "crane,slate", "adieu,slate", "crane,roast"), "how each game went"),
        (table("Game,Score", "Nerdle,3", "Nerdle,4"), "'Nerdle' is another game"),
        (table("Won", "yes", "no"), "not in how many guesses"),
        (table("Score", 120, 85), "'Score' doesn't hold Wordle scores"),
        (entries("{share}"), "several people's games with no names"),
        (f"{share(9, 3)}\n{share(9, 4)}", "several people's games with no names"),
        (f'<div class="from">\nAna\n</div>\n<div class="text">\n{share(9, 3)}', "web page"),
        (f"<!DOCTYPE html>\n<p>{share(9, 3)}</p>", "web page"),
        ("Here are yesterday's results:\n👑 3/6: @Ana\n5/6: @Ben", "recap has no date"),
        (f"Daily Quordle 1200\n{MISS} {WIN}", "from another game"),
        (f"Wordle (ES) #412 2/6\n\n{MISS}\n{WIN}", "from another game"),
        (json.dumps([{"date": "2024-02-01", "guesses": ["alive"]}]), "put them in a table"),
        (table("Score", "3" + ",a" * 200), "200 columns"),
        ('{"n": ' + "9" * 5000 + "}", "4,300 digits"),
        ("[" * 100_000, "nested more than 50 deep"),
        (json.dumps({"stats": "[" * 100_000}), "nested more than 50 deep"),
        ("%PDF-1.7", "save it as plain text"),
    ],
    ids=range(19),
)
def test_a_refusal_gives_its_true_reason(file, cause):
    with pytest.raises(GameError, match=cause):
        bring(file)
    assert held() == {}


STATS = {"gamesPlayed": 5, "guesses": {"3": 2, "4": 3}}
BOARD = {"boardState": ["crane", "alive", ""], "status": "WIN"}


@pytest.mark.parametrize(
    "storage",
    [
        {"game": BOARD | {"dayOffset": FIRST}, "stats": STATS},
        {"game": BOARD | {"timestamps": {"lastPlayed": 1706785200000}}, "stats": STATS},
        {"game_data": {"game": BOARD, "stats": STATS}, "print_date": "2024-02-01"},
        {"message": "ok", "stats": STATS, "game": BOARD | {"dayOffset": FIRST}},
        {"state": json.dumps({"game": BOARD | {"dayOffset": FIRST}, "stats": STATS})},
        STATS | {"today": BOARD | {"dayOffset": FIRST}},
        {"game": BOARD | {"dayOffset": FIRST, "status": "win"}, "stats": STATS},
    ],
    ids=range(7),
)
def test_a_game_is_taken_beside_the_totals(storage):
    assert bring(json.dumps(storage)).summary == "Imported 1 round and the totals of 5 games"
    assert held() == {FIRST: "crane alive"}


def test_a_stored_game_has_the_mode_in_the_settings():
    bring(json.dumps({"game": BOARD | {"dayOffset": FIRST}, "settings": {"hardMode": True}}))
    assert held() == {FIRST: "crane alive*"}


def test_the_words_beside_a_share_text_make_a_round():
    bring(table("Guesses,Share", f'crane alive,"Wordle 957 2/6\n⬛⬛🟨⬛🟩\n{WIN}"'))
    assert held() == {FIRST: "crane alive"}


@pytest.mark.parametrize(
    ("file", "remark"),
    [
        (table("Score,Ben,Notes", "3,4,phew"), "nothing is taken from 'Ben' and 'Notes'"),
        (table("Score,Won", "3,yes", ",yes"), "line 3: it has neither guesses nor a score"),
        (table("Share", f'"{share(FIRST, 2)}"', WIN), "isn't a whole share text"),
        (f"{share(9, 1)}\nWordel 10 1/6\n{WIN}", "line 4: 'Wordel 10 1/6' isn't a heading"),
        (f"{share(9, 1)}\nHere are yesterday's results:\n3/6: @Ana", "recap has no date"),
        (json.dumps({"stats": STATS, "game": BOARD}), "no date or number"),
        (json.dumps({"stats": STATS, "game": BOARD | {"status": "IN_PROGRESS"}}), "isn't finished"),
        (json.dumps({"stats": STATS, "game": json.dumps(BOARD)[:-3]}), "cut short"),
        (json.dumps([STATS, STATS | {"gamesPlayed": 6}]), "other totals, of 5 games"),
        (f"{json.dumps(STATS)}\n{share(9, 1)}", "outside the JSON"),
        (table("Answer,Score", "alive,3"), "only the score is taken"),
        (table("Guesses", "crane alive", "slate scram", "4"), "line 4: '4' has no guesses"),
        ("2024-01-31,three\n" + table("", 3, 4), "line 1: 'three' isn't a score"),
    ],
    ids=range(13),
)
def test_nothing_is_dropped_without_a_word(file, remark):
    [detail] = bring(file).details
    assert remark in detail


@pytest.mark.parametrize(
    "day",
    [
        "Sonntag, 5. März 2023",
        "So., 05. Mrz. 23",
        "5. März 2023 um 08:15 Uhr",
        "domingo, 5 de marzo de 2023",
        "dimanche 5 mars 2023 à 8h15",
        "domenica 5 marzo 2023",
        "zondag 5 maart 2023",
        "domingo, 5 de março de 2023",
        "Sunday the 5th of March, 2023",
        "Sun Mar 05 2023 08:15:00 GMT+0100 (Central European Standard Time)",
        "Sun Mar  5 08:15:00 UTC 2023",
        "March 5, 2023 at 8 PM",
        "2023-Mar-05",
        "05MAR2023",
        "Sonntag, 05.03.2023",
    ],
)
def test_a_date_in_any_of_our_languages(day):
    bring(f"Date;Score\n{day};3")
    assert held() == {puzzle("2023-03-05"): "3/6"}


@pytest.mark.parametrize(
    "day",
    [
        "martes, 1 de agosto de 2023",
        "mar. 1er août 2023",
        "martedì 1 agosto 2023",
        "terça-feira, 1º de agosto de 2023",
        "1 août 2023 (mardi)",
    ],
)
def test_tuesday_is_not_march(day):
    bring(f"Date;Score\n{day};3")
    assert held() == {puzzle("2023-08-01"): "3/6"}


def test_a_month_that_only_begins_like_one_of_ours_is_not_guessed():
    with pytest.raises(GameError, match="isn't a whole date"):
        bring("Date;Score\n5. marraskuuta 2023;3")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz", "Windows-1250"), ("Barış", "Windows-1254"), ("Iñaki", "Windows-1252")],
)
def test_an_old_encoding_is_read_and_named(name, encoding):
    file = table("Player,Score", f"{name},3", "Ana,4", f"{name},5").encode(encoding)
    assert bring(file, name).summary == (
        f"Imported 2 results from {name}; 1 by other people left out; read as {encoding}"
    )


@pytest.mark.parametrize("text", ["", "Date,Score"])
def test_a_score_column_is_named_in_a_table_without_rows(text):
    with pytest.raises(GameError, match=r"it has no column '2'$"):
        bring(text, score="2")
