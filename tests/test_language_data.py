"""The built-in languages' descriptions and tables, and the code that builds them."""

import gzip
import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import assets
from assets import daily_words, languages, load_language, load_lexicon
from assets.rebuild.hunspell import Dictionary
from assets.rebuild.labels import LanguageLabels
from assets.rebuild.other_languages import LanguageWords
from assets.rebuild.recipe import Recipe, WordSource
from core import BadSetup, Wordle

ASSETS = Path(assets.__file__).parent
every_language = pytest.mark.parametrize("code", languages())
other_languages = pytest.mark.parametrize("code", languages()[1:])

DAILY_CHECKSUMS = {
    "en": "e2a849d58127e658",
    "de": "b32859636fa1cade",
    "es": "d4757203511ecbea",
    "fr": "e01d1d3db6a5aa78",
    "it": "51e2da6f332feb9f",
    "nl": "a3a84ed654c81589",
    "pt": "beba499aa85faf6e",
}


def test_english_comes_first():
    assert list(languages()) == ["en", *sorted(DAILY_CHECKSUMS.keys() - {"en"})]
    assert load_language("en").name == "English"
    assert load_language("pt").name == "Portuguese"
    assert load_lexicon().language is None


def test_english_reads_no_other_language():
    script = (
        "import sys, assets; assets._LANGUAGES = None;"
        "assets.load_lexicon(); assets.load_language('en'); assets.daily_words();"
        "assert 'tomllib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ASSETS.parent, check=True)


@pytest.mark.parametrize("code", ["xx", "", "ES", "../words"])
def test_an_unknown_language(code):
    for load in load_language, daily_words, lambda code: load_lexicon(language=code):
        with pytest.raises(BadSetup, match="choose from en, de, es"):
            load(code)


def test_only_english_has_other_lengths_and_a_scrabble_list():
    with pytest.raises(BadSetup, match="Spanish words have 5 letters, not 6"):
        load_lexicon(length=6, language="es")
    with pytest.raises(BadSetup, match="no Scrabble list in French"):
        load_lexicon("scrabble", language="fr")


@every_language
def test_the_keyboard_has_each_letter_once(code):
    language = load_language(code)
    assert sorted("".join(language.keyboard)) == sorted(set(language.alphabet))
    assert max(map(len, language.keyboard)) <= 11
    assert len(language.keyboard[-1]) <= 8


@every_language
def test_every_letter_can_be_typed_in_ascii(code):
    language = load_language(code)
    typed = {language.fold(keys) for keys in language.folding if keys.isascii()}
    assert all(letter.isascii() or letter in typed for letter in language.alphabet)


@every_language
def test_the_daily_list_is_frozen(code):
    words = daily_words(code)
    assert hashlib.sha256(" ".join(words).encode()).hexdigest()[:16] == DAILY_CHECKSUMS[code]
    assert words == sorted(set(words))
    lexicon = load_lexicon(language=code)
    assert set(words) <= set(lexicon.guesses) - lexicon.offensive


@every_language
def test_secrets_are_everyday_guesses_and_inoffensive(code):
    lexicon = load_lexicon(language=code)
    assert len(lexicon.secrets) >= 700
    assert set(lexicon.secrets) < lexicon.everyday < set(lexicon.guesses)
    assert lexicon.offensive
    assert lexicon.offensive.isdisjoint(lexicon.everyday)
    assert load_lexicon("common", 5, code) is lexicon


@other_languages
def test_words_are_folded_and_commonest_first(code):
    lexicon = load_lexicon(language=code)
    language = load_language(code)
    assert lexicon.language is language
    assert len(lexicon.guesses) > 4_500
    assert len(set(lexicon.guesses)) == len(lexicon.guesses)
    assert set(map(len, [*lexicon.guesses, *lexicon.spellings.values()])) == {5}
    assert set("".join(lexicon.guesses)) <= set(language.alphabet)
    for word, spelling in lexicon.spellings.items():
        assert spelling != word
        assert language.fold(spelling) == word
    frequencies = [lexicon.frequency[word] for word in lexicon.guesses]
    assert frequencies == sorted(frequencies, reverse=True)


@other_languages
def test_any_word_is_weighted(code):
    common = load_lexicon(language=code)
    anything = load_lexicon("all", language=code)
    assert set(anything.secrets) == set(common.guesses)
    assert anything.secrets[: len(common.secrets)] == common.secrets
    assert anything.weight(anything.secrets[0]) == 1
    assert anything.weight(anything.secrets[-1]) < 1
    assert anything.language is common.language
    assert anything.spellings == common.spellings


@other_languages
def test_each_source_is_credited(code):
    recipe = Recipe.from_file(ASSETS / "languages" / code / "sources.toml")
    table = (ASSETS / "languages" / code / "words.tsv").read_text("utf-8")
    assert table.startswith(recipe.credits(load_language(code).name))
    assert all((ASSETS / f"licences/{source.name}.txt").exists() for source in recipe.sources)


def test_the_english_tables_credit_wordfreq():
    for path in ASSETS.glob("words/words-*.tsv"):
        assert "Robyn Speer" in path.read_text("utf-8").partition("\n")[0]


@pytest.mark.parametrize(
    ("code", "secrets", "guesses", "refused"),
    [
        ("es", "leche árbol cañón", "casas niñas comió fuese hazlo volvo", "house david"),
        ("fr", "faire cœur école", "avons bleue mains fûmes garce", "water sarah"),
        ("de", "tisch größe nicht", "bäume läuft musst gutem ihnen", "house henry"),
        ("pt", "amigo avião força", "irmãs fomos falei abram vocês", "house henry"),
        ("it", "latte città capra", "della siamo begli parlò dirlo", "there maria"),
        ("nl", "fiets tafel ijzer", "kopje loopt mooie zaten ruïne", "world sarah"),
    ],
)
def test_worked_words(code, secrets, guesses, refused):
    lexicon = load_lexicon(language=code)
    fold = load_language(code).fold
    assert set(fold(secrets).split()) <= set(lexicon.secrets)
    assert set(fold(guesses).split()) <= set(lexicon.guesses) - set(lexicon.secrets)
    assert set(refused.split()).isdisjoint(lexicon.guesses)


def test_accents_are_shown_but_not_compared():
    rules = Wordle(load_lexicon(language="es"))
    assert rules.accept("ARBOL") == "arbol"
    assert rules.accept("ÁRBOL") == "arbol"
    assert rules.capital("arbol") == "ÁRBOL"
    assert rules.score(rules.accept("CANON"), rules.accept("CAÑÓN")) == (2, 2, 0, 2, 2)
    assert rules.accept("can~on") == "cañon"
    assert rules.accept("can'on") == "cañon"
    assert Wordle(load_lexicon(language="de")).accept("gro\"s'e") == "größe"
    assert Wordle(load_lexicon(language="fr")).capital("coeur") == "COEUR"


def test_hunspell_affixes(tmp_path):
    (tmp_path / "x.aff").write_text(
        "FLAG long\nNEEDAFFIX ()\nSFX Pl Y 2\nSFX Pl 0 s [^z]\nSFX Pl z ces z\n"
        "SFX Fe Y 1\nSFX Fe o a/Pl o\nPFX Re Y 1\nPFX Re 0 re .\n"
    )
    (tmp_path / "x.dic").write_text("4\nluz/Pl\ngato/Fe po:noun\nver/Re()\ncamino/Pl\n")
    forms = dict(Dictionary(tmp_path / "x.dic").forms(longest=5))
    assert sorted(forms) == ["gata", "gatas", "gato", "luces", "luz", "rever"]
    assert sorted(word for word, stem in forms.items() if stem) == ["gato", "luz"]


def unpacked_source(**fields):
    """Return a source whose file is in the folder for downloads itself, so nothing is fetched."""
    return WordSource(
        "x", client="npm", pin="x@1", sha256="", credit="", licence_files=[], **fields
    )


def test_a_table_is_built_from_sources_and_labels(tmp_path):
    words = {"sabio": ["sabia"], "saber": ["sabía"], "ánimo": [], "animar": ["animó"], "Pedro": []}
    counts = {"sabía": 900, "sabia": 9, "animó": 60, "ánimo": 20, "saber": 10, "sabio": 1}
    (tmp_path / "words").write_text(json.dumps(words))
    (tmp_path / "counts").write_bytes(gzip.compress(json.dumps(counts).encode()))
    (tmp_path / "not-answers.txt").write_text("# A comment\nsaber\n")
    sources = [
        unpacked_source(file="words", reader="json", use="words"),
        unpacked_source(file="counts", reader="counts", use="frequencies"),
    ]
    recipe = Recipe(licence="", answer_zipf=6.5, everyday_zipf=8, sources=sources)

    def rows():
        labels = LanguageLabels.read(tmp_path)
        return list(LanguageWords(load_language("es"), recipe, labels, tmp_path).rows())

    assert rows() == [
        ["sabia", "8.95", "ei", "sabía"],
        ["animo", "7.30", "a", "ánimo"],
        ["saber", "7.00", "-"],
        ["sabio", "6.00", "-"],
    ]
    (tmp_path / "extra-answers.txt").write_text("pedro\n")
    with pytest.raises(ValueError, match="not accepted guesses in Spanish: pedro"):
        rows()
