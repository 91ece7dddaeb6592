"""Playing with a file of one's own words, in any alphabet."""

import unicodedata

import pytest

from app.storage.history import History
from core import Lexicon, Round, Wordle, capital
from tests.app.command import run
from tests.app.driver import playing
from tests.app.tui import keys


def decomposed(text):
    """Return text with each accent as a character of its own, as macOS may write it."""
    return unicodedata.normalize("NFD", text)


async def start_round_from_file(player, path):
    """Paste a path into the set-up form as the file of answers, and press Enter."""
    async with player.in_one_burst():
        await player.press(keys.SET_UP)
        await player.choose(words="own")
        await player.go_to_field("answers")
        await player.paste(path)
        await player.press("enter")


# The file


@pytest.mark.parametrize("words", [["käfig", "niños", "straß"], ["слово", "книга", "город"]])
async def test_own_words_in_any_alphabet_outlive_their_file(words, tmp_path):
    file = tmp_path / "my [b]list.txt"
    lines = [*map(capital, words), "cat"]
    file.write_text(decomposed("\n".join(lines)), "utf-16")

    async with playing() as player:
        await start_round_from_file(player, str(file))
        assert "3 words taken; 1 skipped" in player.text
        screen = "\n".join(player.lines)
        for letter in "".join(words):
            assert f" {capital(letter)} " in screen

        secret = player.record.secrets[0]
        wrong_guess = next(word for word in words if word != secret)
        await player.enter(decomposed(wrong_guess))

    file.unlink()
    async with playing("wordle") as player:
        assert player.record.guesses == (wrong_guess,)
        await player.enter(secret)
        await player.press(keys.REVIEW)
        assert "Wordle 2/6, list my [b]list" in player.text


def test_own_words_travel_with_an_export(tmp_path, monkeypatch):
    pets = tmp_path / "pets.txt"
    pets.write_text("puppy\nkitty\nbunny\n")
    export = tmp_path / "out.json"
    run("play", "wordle", "--plain", "--answers", pets, "--secret", "kitty", input="crane\n")
    run("export", export)

    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "elsewhere"))
    run("import", export)
    resumed = run("play", "wordle", "--plain", input="!list\nkitty\n")
    assert "KITTY" in resumed.stdout
    [record] = History().finished()
    assert record.score == "2/6"


async def test_a_missing_file_is_refused_in_the_form():
    async with playing() as player:
        await start_round_from_file(player, "missing.txt")
        assert "no such file" in player.text


@pytest.mark.parametrize("form_key", [keys.SET_UP, keys.COACH], ids=["duel", "assistant"])
async def test_a_list_that_a_house_rule_empties_is_refused(form_key, tmp_path):
    file = tmp_path / "twice.txt"
    file.write_text("hello geese")
    async with playing() as player:
        async with player.in_one_burst():
            await player.press("right", "right")  # to Jotto's card
            await player.press(form_key)
            await player.choose(repeats=False, words="own")
            await player.go_to_field("answers")
            await player.paste(str(file))
            await player.press("enter")
        assert "needs 1 answer without a repeat, and the list has 0" in player.text


DRAGGED_PATHS = {
    "escaped": lambda path: str(path).replace("\\", "\\\\").replace(" ", "\\ ") + " ",
    "single quotes": lambda path: f"'{path}'",
    "double quotes": lambda path: f'"{path}"',
    "PowerShell": lambda path: f"& '{path}'",
    "URL": lambda path: path.as_uri(),
}


@pytest.mark.parametrize("as_dragged", DRAGGED_PATHS.values(), ids=DRAGGED_PATHS)
async def test_a_dragged_path_is_found(as_dragged, tmp_path):
    file = tmp_path / "my words.txt"
    file.write_text("puppy kitty")
    async with playing() as player:
        await start_round_from_file(player, as_dragged(file))
        assert "2 words taken" in player.text


# Other alphabets


def test_a_letter_that_has_no_capital_of_its_own_keeps_its_shape():
    assert capital("straße kırık ROYG") == "STRAßE KıRıK ROYG"


async def test_turkish_has_its_own_capitals(tmp_path):
    file = tmp_path / "tr.txt"
    file.write_text("KADIN\nMÜZİK\n", "utf-8")
    options = ["--answers", file, "--secret", "KADIN"]
    result = run("play", "wordle", "--plain", *options, input="MÜZİK\n")
    assert "MÜZİK: 00001. M miss, Ü miss, Z miss, İ miss" in result.stdout

    async with playing("wordle") as player:
        assert "M Ü Z İ K" in player.text
        await player.enter("KADIN")
        assert player.text.count("K A D I N") == 2
        assert player.record.guesses == ("müzik", "kadın")


@pytest.mark.parametrize(
    ("words", "secret", "guess", "answer"),
    [
        ("חלומות שולחנם", "שולחנם", "שולחנמ", "You won"),
        ("école élève", "élève", "ECOLE", "ECOLE isn't in the word list, but ÉCOLE is"),
        ("naive crane", "crane", "naïve", "NAÏVE isn't in the word list, but NAIVE is"),
    ],
)
def test_another_form_of_a_letter_is_taken_or_pointed_out(words, secret, guess, answer, tmp_path):
    file = tmp_path / "list.txt"
    file.write_text(words, "utf-8")
    options = ["--answers", file, "--secret", secret]
    result = run("play", "wordle", "--plain", *options, input=f"{guess}\n")
    assert answer in result.stdout


def test_a_list_stored_with_final_forms_still_plays():
    rules = Wordle(Lexicon.of(["שלום", "חלום"]))
    assert Round.against(rules, "שלום").play("שלום").won
