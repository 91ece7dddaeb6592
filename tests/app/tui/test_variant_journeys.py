"""Every variant gets hints, a review, resuming, sharing and statistics of its own."""

import unicodedata

import pytest

from app.storage.history import History
from core import Challenge, Lexicon, Round, Setup, Wordle, capital
from tests.app.command import run, run_json
from tests.app.driver import playing

VARIANTS = [
    {"game": "wordle", "length": 4},
    {"game": "wordle", "length": 11, "boards": 4},
    {"game": "wordle", "boards": 8},
    {"game": "wordle", "adversary": True},
    {"game": "mastermind", "pegs": 3, "colors": 10, "repeats": False},
    {"game": "mastermind", "adversary": True},
    {"game": "jotto", "length": 4, "anagram_wins": True},
]


@pytest.mark.parametrize(
    "options", VARIANTS, ids=lambda options: " ".join(map(str, options.values()))
)
async def test_a_variant_from_start_to_finish(options):
    def candidate():
        return player.app.screen.view.round.unsolved[0].candidates[0]

    async with playing(**options) as player:
        await player.type(f"{candidate()}⏎")
        await player.type(f"{candidate()}⏎")
        record = player.record
    async with playing(options["game"]) as player:
        assert player.record == record
        await player.type("...")
        assert "to go" in player.text
        while not player.record.over:
            await player.type(f"{candidate()}⏎")
        record = player.record
        await player.type(" ")
        assert Challenge.from_code(player.app.clipboard) == (
            record.setup,
            record.secrets,
        )
        await player.type("⎋r")
        assert "· luck" in player.text
    [stats] = run_json("stats")["stats"]
    assert stats["variant"] == ", ".join(Setup(**options).traits)


async def test_each_board_has_letters_of_its_own():
    async with playing("wordle", "story,crane", boards=2) as player:
        await player.type("slate⏎")
        assert "#1 S···· +T" in player.text
        assert "#2 ··A·E" in player.text
        assert player.text.count("Q W E R T Y U I O P") == 1


async def test_presets_and_an_impossible_setup():
    async with playing("mastermind") as player:
        await player.type("/")
        await player.choose(preset="super", colors=4, repeats=False)
        await player.type("⏎")
        assert "4 colours can't fill 5 pegs without repeats" in player.text
        await player.choose(repeats=True)
        await player.choose(preset="super")
        await player.type("⏎")
        assert player.record.setup == Setup("mastermind", pegs=5, colors=8, tries=12)


@pytest.mark.parametrize("words", ["käfig niños straß", "слово книга город"])
async def test_own_words_in_any_alphabet_outlive_their_file(words, tmp_path):
    first, second, third = words.split()
    file = tmp_path / "my [b]list.txt"
    file.write_text(
        unicodedata.normalize("NFD", f"{capital(words)} cat".replace(" ", "\n")), "utf-16"
    )
    async with playing() as player:
        await player.type("/↑←↓")
        await player.paste(str(file))
        await player.type("⏎")
        assert "3 words taken; 1 skipped" in player.text
        assert all(f" {capital(letter)} " in "\n".join(player.lines) for letter in first + third)
        wrong = next(word for word in (first, second) if word != player.record.secrets[0])
        await player.type(f"{unicodedata.normalize('NFD', wrong)}⏎")
    file.unlink()
    async with playing("wordle") as player:
        assert player.record.guesses == (wrong,)
        await player.type(f"{player.record.secrets[0]}⏎r")
        assert "Wordle 2/6, list my [b]list" in player.text


def test_own_words_travel_with_an_export(tmp_path, monkeypatch):
    (tmp_path / "pets.txt").write_text("puppy\nkitty\nbunny\n")
    arguments = "play", "wordle", "--plain"
    run(*arguments, "--answers", tmp_path / "pets.txt", "--secret", "kitty", input="crane\n")
    run("export", tmp_path / "out.json")
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "elsewhere"))
    run("import", tmp_path / "out.json")
    assert "KITTY" in run(*arguments, input="!list\nkitty\n").stdout
    assert [record.score for record in History().finished()] == ["2/6"]


async def test_a_bad_file_is_refused_in_the_form(tmp_path):
    async with playing() as player:
        await player.type(f"/↑←↓{tmp_path.name}⏎")
        assert "no such file" in player.text


@pytest.mark.parametrize("way", ["→→/", "→→a"], ids=["duel", "assistant"])
async def test_a_list_that_a_house_rule_empties_is_refused(way, tmp_path):
    (tmp_path / "twice.txt").write_text("hello geese")
    async with playing() as player:
        await player.type(way)
        await player.choose(repeats=False, words="own", answers=None)
        await player.type(f"{tmp_path / 'twice.txt'}⏎")
        assert "needs 1 answer without a repeat, and the list has 0" in player.text


async def test_the_longest_challenge_code_can_be_entered():
    challenge = Challenge(Setup("wordle", length=11, boards=4), ("information",) * 4)
    async with playing() as player:
        await player.type(f"x{challenge.code}⏎")
        assert player.record.secrets == challenge.secrets


def test_a_letter_that_has_no_capital_of_its_own_keeps_its_shape():
    assert capital("straße kırık ROYG") == "STRAßE KıRıK ROYG"


@pytest.mark.parametrize(
    "dragged",
    [
        lambda path: str(path).replace("\\", "\\\\").replace(" ", "\\ ") + " ",
        lambda path: f"'{path}'",
        lambda path: f'"{path}"',
        lambda path: f"& '{path}'",
        lambda path: path.as_uri(),
    ],
    ids=["escaped", "single quotes", "double quotes", "PowerShell", "URL"],
)
async def test_a_dragged_path_is_found(dragged, tmp_path):
    (file := tmp_path / "my words.txt").write_text("puppy kitty")
    async with playing() as player:
        await player.type("/↑←↓")
        await player.paste(dragged(file))
        await player.type("⏎")
        assert "2 words taken" in player.text


async def test_turkish_has_its_own_capitals(tmp_path):
    (file := tmp_path / "tr.txt").write_text("KADIN\nMÜZİK\n", "utf-8")
    said = run("play", "wordle", "--plain", "--answers", file, "--secret", "KADIN", input="MÜZİK\n")
    assert "MÜZİK: 00001. M miss, Ü miss, Z miss, İ miss" in said.stdout
    async with playing("wordle") as player:
        assert "M Ü Z İ K" in player.text
        await player.type("KADIN⏎")
        assert player.text.count("K A D I N") == 2
        assert player.record.guesses == ("müzik", "kadın")


@pytest.mark.parametrize(
    ("words", "secret", "guess", "said"),
    [
        ("חלומות שולחנם", "שולחנם", "שולחנמ", "You won"),
        ("école élève", "élève", "ECOLE", "ECOLE isn't in the word list, but ÉCOLE is"),
        ("naive crane", "crane", "naïve", "NAÏVE isn't in the word list, but NAIVE is"),
    ],
)
def test_other_forms_of_a_letter(words, secret, guess, said, tmp_path):
    (file := tmp_path / "list.txt").write_text(words, "utf-8")
    options = "--answers", file, "--secret", secret
    assert said in run("play", "wordle", "--plain", *options, input=f"{guess}\n").stdout


def test_a_list_stored_with_final_forms_still_plays():
    rules = Wordle(Lexicon.of(["שלום", "חלום"]))
    assert Round.against(rules, "שלום").play("שלום").won
