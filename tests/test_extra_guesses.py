"""The words that are accepted as guesses and are nothing else, and the code that builds them."""

import gzip
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import assets
from app.session.play.computer import ComputerGuesser
from assets import languages, load_language, load_lexicon
from assets.rebuild.extras import Extras
from assets.rebuild.names import Names
from assets.rebuild.readers import SourceWord, read_wikdict
from core import IgnoresClue, Jotto, NotAWord, Refusal, Round, Setup, Wordle
from tests.histories import dealer, someone

ASSETS = Path(assets.__file__).parent
RECIPES = tomllib.loads((ASSETS / "rebuild/extras.toml").read_text("utf-8"))
every_language = pytest.mark.parametrize("code", languages())


def wordle(code, words="common"):
    return Wordle(load_lexicon(words, language=code))


def recipe(code, **levels_of_names):
    return Extras.of(code, Names(levels_of_names), RECIPES[code])


@pytest.mark.parametrize(
    ("code", "accepted", "refused"),
    [
        ("en", "vacay annum vitro crema firma", "david obama thats xxiii"),
        ("de", "audio viral vinyl zockt", "henry mainz nsdap"),
        ("es", "koala kayak pádel stock", "david jorge about"),
        ("fr", "padel ouaip", "sarah tokyo jusqu"),
        ("it", "nanna meteo ghiro verza apnea aorta gechi doghe drink", "there maria"),
        ("nl", "bokeh", "world sarah"),
        ("pt", "rugby poker", "henry about"),
    ],
)
def test_worked_words(code, accepted, refused):
    rules = wordle(code)
    for word in accepted.split():
        assert rules.accept(word) == rules.normalize(word)
    for word in refused.split():
        with pytest.raises(NotAWord):
            rules.accept(word)


@every_language
def test_they_are_folded_and_in_no_other_list(code):
    lexicon = load_lexicon("all", language=code)
    language = load_language(code)
    extras = lexicon.extras()
    assert extras.keys().isdisjoint([*lexicon.guesses, *lexicon.secrets, *lexicon.everyday])
    assert {*map(len, [*extras, *extras.values()])} == {5}
    assert set("".join(extras)) <= set(language.alphabet)
    assert all(language.fold(text) == word for word, text in extras.items())


@every_language
def test_each_part_names_its_licence(code):
    table = (ASSETS / f"extras/{code}.tsv").read_text("utf-8")
    comments = re.findall("^# (.*)", table, re.MULTILINE)
    named = set(re.findall(r"See (licences/\S+\.txt)", " ".join(comments)))
    assert named >= {f"licences/{source.name}.txt" for source in recipe(code).sources}
    assert all((ASSETS / name).exists() for name in named)


def test_they_are_loaded_only_for_a_word_that_isnt_listed():
    def extras():
        raise LookupError

    rules = Wordle(replace(load_lexicon(language="es"), extras=extras))
    assert Round.against(rules, "leche").play("arbol").play("leche").won
    assert rules.capital("a arbol leche") == "A ÁRBOL LECHE"
    with pytest.raises(LookupError):
        rules.accept("koala")


def test_one_is_scored_but_is_no_candidate():
    for rules in wordle("en", "all"), Jotto(load_lexicon("all")):
        (board,) = Round.against(rules, "cream").play("crema").boards
        assert "cream" in board.candidates
        assert not Round.against(rules, "crema").play("crema").boards[0].candidates


def test_one_is_no_secret():
    assert wordle("en").listed("CRANE") == "crane"
    with pytest.raises(NotAWord, match="VACAY is only accepted as a player's guess"):
        wordle("en", "all").listed("vacay")


def test_hard_mode_applies_to_them():
    rules = Setup("wordle", mode="hard").rules(load_lexicon())
    with pytest.raises(IgnoresClue):
        Round.against(rules, "moist").play("hoist").play("vacay")


def test_one_shows_its_accents():
    assert wordle("es").capital(wordle("es").accept("sarin")) == "SARÍN"


def test_english_has_them_at_other_lengths_but_not_in_the_scrabble_list():
    assert {*map(len, load_lexicon(length=7).extras())} == {7}
    with pytest.raises(NotAWord):
        wordle("en", "scrabble").accept("vacay")


@pytest.mark.parametrize(
    ("code", "typed", "refusal"),
    [
        ("de", "weiss", "WEISS isn't in the word list: ß is one letter here, not SS"),
        ("de", "gross", "GROSS isn't in the word list: ß is one letter here, not SS"),
        ("de", "grösse", "GRÖSSE isn't in the word list, but GRÖßE is"),
        ("de", "wasser", "Too many letters: it takes 5"),
        ("en", "weiss", "WEISS isn't in the word list"),
        ("es", "ninos", "NINOS isn't in the word list, but NIÑOS is"),
    ],
)
def test_a_refusal_points_to_the_spelling(code, typed, refusal):
    with pytest.raises(Refusal) as raised:
        wordle(code).accept(typed)
    assert str(raised.value) == refusal


def test_headwords_are_inflected():
    parts = {"geco": "n", "doga": "n", "vasaio": "n", "zozzo": "adj", "remare": "v", "andare": "v"}
    entries = [SourceWord(word, part=part) for word, part in parts.items()]
    words = {"gechi", "doghe", "vasai", "zozzo", "zozza", "zozzi", "zozze", "remai"}
    assert recipe("it").offered(entries, names_level=0).keys() == words


def test_names_numerals_and_misspellings_are_left_out():
    def offered(code, words, level):
        entries = [SourceWord(word) for word in words.split()]
        return recipe(code, david=35, kayak=95).offered(entries, level).keys()

    assert offered("es", "david kayak ninos xxiii", level=50) == {"kayak"}
    assert offered("de", "weiß weiss viral", level=0) == {"viral"}


def test_a_loan_word_is_shared_and_not_only_quoted():
    counts = {"de": 999_970, "stock": 10, "about": 10, "safer": 10}  # each at a Zipf value of 4
    abroad = {
        "en": {"stock": 5, "about": 6.5, "safer": 4},
        "fr": {"stock": 4, "about": 0, "safer": 0},
        "nl": {"stock": 3, "about": 0},
    }
    assert recipe("es").loans(counts, abroad) == {"stock": "stock"}


def test_either_side_of_a_bilingual_dictionary(tmp_path):
    text = "Rome /ʁɔm/ <pn, fem>\nRoma\nloir /lwaʁ/ <n, masc>\n1. ghiro, dormiglione\nRongeur\n"
    path = tmp_path / "x.dict.dz"
    path.write_bytes(gzip.compress(text.encode()))
    headwords = read_wikdict(path, translations=False)
    translations = read_wikdict(path, translations=True)
    assert list(headwords) == [SourceWord("loir", is_headword=True, part="n")]
    assert [entry.word for entry in translations] == ["ghiro", "dormiglione"]


def test_an_extra_guess_is_no_secret_for_the_computer_or_a_friend():
    with pytest.raises(Refusal, match="VACAY"):
        ComputerGuesser(someone(), Setup("wordle")).solve("vacay")
    with pytest.raises(Refusal, match="VACAY"):
        dealer().chosen(Setup("wordle"), "vacay")
