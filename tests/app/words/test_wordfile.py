"""A player's own word list."""

import os
from itertools import product
from pathlib import Path
from random import Random
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.words import wordfile
from app.words.wordfile import BadWordFile, SkipReason, parse_words, read_words

WORDS = ("crane", "slate", "adieu", "roast")
CLEAN = "crane\nslate\nadieu\nroast\n"
MEANINGS = ("a large wading bird", "stone, often split", "goodbye", "to cook in an oven")
FRENCH = ("grue", "ardoise", "salut", "rôti")


def each_word(layout):
    """Return a file with a line in this layout for each of the words."""
    text = ""
    for number, (word, meaning, french) in enumerate(zip(WORDS, MEANINGS, FRENCH, strict=True), 1):
        text += layout.format(n=number, word=word, meaning=meaning, french=french) + "\n"
    return text


def words(text, length=None):
    return parse_words(text.encode(), length).words


PADDED = ["{word}\r", "  {word}\xa0", "\n{word}\n", "{word}\u200e"]
PUNCTUATED = ["{word},", "{word};;", "{word}."]
QUOTED = ['"{word}"', "“{word}”,", "'{word}',", "‘{word}’"]
COMMENTED = ["{word} # other words", "{word}// notes"]
NUMBERED = [
    "{n}. {word}",
    "{n}){word}",
    "({n}) {word}",
    "{n} {word}",
    "{n} - {word}",
    "{n}: {word}",
]
BULLETED = ["- {word}", "* {word}", "•\t{word}", "- [x] {word}"]
WITH_FIGURES = [
    "{n},{word}",
    '"{n}","{word}","0,5"',
    "{word},{n}",
    "{word} {n}",
    "{word}\t{n}e-05",
    "{word};0,{n}",
]
WITH_MEANINGS = [
    "{n}\t{word}\t{meaning}",
    "{word},{meaning}",
    '{word},"{meaning}"',
    "{word} - {meaning}",
    "{word}: {meaning}",
    "{word} ({meaning})",
    "{word} {meaning}",
    "{n}. {word} – {meaning}",
]
WITH_TAGS = ["{word},noun,{n}", "{word},known", "{word},{word}"]
WITH_TRANSLATIONS = ["{word} = {french}", "{word},{french}", "{word} {french}"]
LAYOUTS = PADDED + PUNCTUATED + QUOTED + COMMENTED + NUMBERED + BULLETED
LAYOUTS += WITH_FIGURES + WITH_MEANINGS + WITH_TAGS


@pytest.mark.parametrize("layout", LAYOUTS + WITH_TRANSLATIONS)
def test_a_word_on_each_line(layout):
    assert words(each_word(layout)) == WORDS


@pytest.mark.parametrize("separator", ["\r", ",", ", ", ";", "\t", " ", " | "])
def test_words_between_separators(separator):
    assert words(separator.join(WORDS)) == WORDS


@pytest.mark.parametrize("title", ["My spelling words", "Words", "WORDS", "Birds:", "Week 3"])
def test_a_title_is_not_taken(title):
    assert words(f"{title}\n{CLEAN}") == WORDS


@pytest.mark.parametrize("headings", ["word,count", "WORDS,COUNT", "entry,score"])
def test_a_tables_headings_are_not_taken(headings):
    assert words(f"{headings}\n" + each_word("{word},{n}")) == WORDS


FILES = [
    CLEAN.upper(),
    CLEAN + CLEAN.title(),
    "crane,slate\nadieu,roast",
    "crane slate adieu\nroast",
    "crane, slate (a stone), adieu, ice cream, roast",
    "crane cat slate\nadieu roast",
    "cat, crane, slate, banana\nadieu, roast, dog",
    "crane\ncat\nslate\nice cream\nadieu\ndon't\nx-ray\n12345\nb4nds\ndogs'\nroast\nbanana",
    "# my words\n// from today\n" + CLEAN,
    "Birds\n=====\n" + CLEAN,
    "Happy words\nSaved on 2026-01-31\n\n" + CLEAN,
    "My favourite birds\ncrane slate\nadieu roast",
    "My spelling words\ncrane, slate, adieu, roast",
    "Week 1: crane, slate\nWeek 2: adieu, roast",
    "Birds\n" + each_word("{n}. {word}"),
    "Details,Values\nword,count\n" + each_word("{word},{n}") + "Total,10",
    "```csv\nword,count\n" + each_word("{word},{n}") + "```",
    "crane\nslate 12\nice cream\nadieu\nroast",
    "words count\n" + each_word("{word} {n}"),
    "English;French\n" + each_word("{word};{french}"),
    "sep=;\nindex;word\n" + each_word("{n};{word}"),
    "My list,,\n,,\nclues,Words,level\n" + each_word('"{meaning}",{word},tough'),
    "| Words | Notes |\n|---|---|\n" + each_word("| {word} | {meaning} |"),
    '["crane", "SLATE", "\\u0061dieu", "roast"]',
    '{"words": [\n"crane",\n"slate",\n"adieu",\n"roast"\n]}',
    "WORDS = ['crane', 'slate',\n  'adieu', 'roast',\n]",
]


@pytest.mark.parametrize("text", FILES)
def test_a_file_as_people_save_it(text):
    assert words(text) == WORDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    assert parse_words("KÄFIG\r\n“Niños”\r\n".encode(encoding)).words == ("käfig", "niños")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KÄFIG NIÑOS СЛОВО", "käfig niños слово"),
        ("GRÜẞE straß", "grüße straß"),
        ("ΛΌΓΟΣ λόγος", "λόγοσ"),
        ("İŞLEM ALTIN", "işlem altın"),
    ],
)
def test_letters_beyond_a_to_z(text, expected, form):
    assert words(normalize(form, text)) == tuple(expected.split())


def test_words_is_a_word_unless_it_heads_the_list():
    assert words("crane\nwords") == ("crane", "words")
    assert words("words,crane\nslate,adieu") == ("words", "crane", "slate", "adieu")


def test_meanings_after_words_of_mixed_lengths():
    assert words("cat,a small beast\ncrane,a tall bird\nbanana,a fruit") == ("crane",)


@pytest.mark.parametrize(
    ("text", "length", "expected"),
    [
        ("cat dog", None, "cat dog"),
        ("cat crane banana orange", None, "crane"),
        ("banana orange crane cherry", None, "banana orange cherry"),
        ("cat crane slate", 3, "cat"),
    ],
)
def test_length(text, length, expected):
    assert words(text, length) == tuple(expected.split())


def test_the_summary_counts_what_was_taken_and_skipped():
    assert parse_words(b"crane").summary == "1 word taken"
    file = parse_words(b"Words\ncrane\nCrane\nslate\ncat\nx-ray\nr2d2\nice cream")
    assert file.summary.endswith(
        "2 words taken; 6 skipped: 1 duplicate, 1 not 5 letters long, 2 with digits or signs, "
        "1 phrase, 1 heading"
    )


@pytest.mark.parametrize(
    ("data", "length", "cause"),
    [
        (b"", None, "it's empty"),
        (b"\xef\xbb\xbf \r\n", None, "it's empty"),
        (b"# to do\n123\n", None, "it has no words"),
        (b"word,count\n", None, "it has no words"),
        (b"[" * 5000, None, "it has no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", None, "isn't a text file"),
        (b"PK\3\4crane", None, "save the words as plain text"),
        (b"%PDF-1.7\ncrane", None, "save the words as plain text"),
        (b"{\\rtf1 crane}", None, "save the words as plain text"),
        (b'[{"name": "crane"}]', None, "one list of words"),
        (b'{"answers": ["crane"], "guesses": ["slate"]}', None, "several lists"),
        (b"cat banana", None, r"1 of 3 letters, 1 of 6 letters\): choose a length with --length"),
        (b"cat crane", 6, "no words of 6 letters, only 1 of 3 letters, 1 of 5 letters"),
        (b"cat,chat\nhorse,cheval\nrabbit,lapin", None, "more words or its meaning"),
        (b"apple,fig,pear\nlemon,kiwi,melon\ngrape,lime,plum", None, "more words or its meaning"),
        (b"birds: crane, heron, egret", None, "before or after each colon"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(tmp_path, data, length, cause):
    path = tmp_path / "mine.txt"
    path.write_bytes(data)
    with pytest.raises(BadWordFile, match=cause) as refusal:
        read_words(path, length)
    assert str(refusal.value).startswith(f"{path}: ")


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(BadWordFile, match="no such file"):
        read_words(tmp_path / "missing.txt")
    with pytest.raises(BadWordFile, match="a folder"):
        read_words(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs /dev")
def test_a_pipe_is_read_but_a_device_is_not():
    reader, writer = os.pipe()
    with os.fdopen(reader):
        os.write(writer, CLEAN.encode())
        os.close(writer)
        assert read_words(Path(f"/dev/fd/{reader}")).words == WORDS
    with pytest.raises(BadWordFile, match="isn't an ordinary file"):
        read_words(Path("/dev/zero"))


def test_the_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "mine.txt"
    path.write_bytes(CLEAN.encode())
    monkeypatch.setattr(wordfile, "MAX_BYTES", len(CLEAN))
    assert read_words(path).words == WORDS

    monkeypatch.setattr(wordfile, "MAX_BYTES", len(CLEAN) - 1)
    with pytest.raises(BadWordFile, match="too big"):
        read_words(path)


PIECES = [*WORDS, "word", "cat", "12", "İ", "Σ", "\u0301", *"\n\n\n  ,,\t;:-#\"'()[]{}."]
JUMBLES = st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode)


@given(st.binary() | JUMBLES)
def test_any_bytes_give_words_or_a_refusal(data):
    try:
        taken = parse_words(data).words
    except BadWordFile:
        return
    assert len(set(taken)) == len(taken)
    assert len({len(word) for word in taken}) == 1
    for word in taken:
        assert word.isalpha()
        assert word == normalize("NFC", word.lower())


PROGRAMS = [
    "export const words = [{double}];",
    "import x from 'react';\n'use strict';\n// \"other\" words\n"
    "const WORDS: string[] = [\n{single},\n];\nexport default WORDS;",
    "module.exports = {{ answers: [{single}] }}",
    '"""Words."""\nWORDS = ({single})\nprint("hello")',
    'words = "{bare}".split()',
    'words = """\n{lines}\n""".split()',
    'package words\n\nimport "fmt"\n\nvar Words = []string{{{double}}}',
    "pub const WORDS: [&str; 4] = [{double}];",
    'class Words {{ /* "quoted" */ static List<String> all = List.of({double}); }}',
    '#include "words.h"\nconst char *words[] = {{{double}}};',
    "<?php\n$words = array({single});",
    "WORDS = %w[{bare}]",
    "my @words = qw({bare});",
    "words <- c({double})",
    "local words = {{{double}}} -- all of them",
    "INSERT INTO words (word) VALUES {rows};",
    "const freq = {{{counts}}};",
    "{{{counts}}}",
    "```json\n// mine\n{{{counts},}}\n```",
    "const all = [{objects}];",
    "4\n{flagged}\nNASA\nAaron/M",
    "{flagged}",
]


def program(shape, words):
    """Return source code in this shape, with the words in each of its places."""
    first, *others = words
    quoted = [f'"{word}"' for word in words]
    return shape.format(
        double=", ".join(quoted),
        single=",".join(quoted).replace('"', "'"),
        bare=" ".join(words),
        lines="\n".join(words),
        rows=", ".join(f"('{word}')" for word in words),
        counts=", ".join(f"{word}: 0.5" for word in quoted),
        objects=", ".join(f'{{word: {word}, hint: "birds"}}' for word in quoted),
        flagged="\n".join([first, *(f"{word}/SM" for word in others)]),
    )


@pytest.mark.parametrize("shape", PROGRAMS)
def test_a_list_as_programs_keep_it(shape):
    assert words(program(shape, WORDS)) == WORDS


ALPHABETS = [
    "abcdefghijklmnop",
    "abcdeäöüß",
    "абвгдежзиклмн",
    "αβγδεζηθικλμ",
    "abcdeąćęłńśż",
    "abcçğıiöşü",
]


def random_words(rng):
    """Return up to forty different made-up words, of one alphabet and one length."""
    alphabet = rng.choice(ALPHABETS)
    length = rng.randint(4, 8)
    made_up = ["".join(rng.choices(alphabet, k=length)) for _ in range(40)]
    return tuple(dict.fromkeys(made_up))


def randomly_laid_out(words, rng):
    """Return the words as some program, or as some list with a word on each line."""
    if rng.random() < 0.5:
        return program(rng.choice(PROGRAMS), words)
    layout = rng.choice(LAYOUTS)
    title = rng.choice(["", "# mine\n", "My words\n"])
    lines = [
        layout.format(n=number, word=word, meaning=rng.choice(MEANINGS))
        for number, word in enumerate(words, 1)
    ]
    return title + "\n".join(lines)


def randomly_saved(text, rng):
    """Return a text's bytes, with some line ending, form of accents and encoding."""
    text = text.replace("\n", rng.choice(["\n", "\r\n"]))
    text = normalize(rng.choice(["NFC", "NFD"]), text)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_a_list_in_any_shape_gives_its_words():
    for seed in range(300):
        rng = Random(seed)
        expected = random_words(rng)
        text = randomly_laid_out(expected, rng)
        data = randomly_saved(text, rng)
        assert parse_words(data).words == expected, f"seed {seed}"


# These made-up words use the whole Russian alphabet, so that Latin letters are too many.
RUSSIAN = ["".join(word) for word in product("бвгдж", "аеиоу", "клмнп", "ыэюяё", "рстфхцчшщйзьъ")]


def test_a_few_foreign_words_are_skipped_and_counted():
    file = parse_words("\n".join([*RUSSIAN, "quick", "brown", "jumpy", "vexed"]).encode())
    assert file.words == tuple(RUSSIAN)
    assert file.skipped == {SkipReason.FOREIGN_LETTERS: 4}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("käfig größe würde blume", "Windows-1252"),
        ("niños señal campo árbol", "Windows-1252"),
        ("école forêt", "Windows-1252"),
        ("PUÑAL, GUIÑO", "Windows-1252"),
        ("pöytä äänet hyvää säätö metsä päivä", "Windows-1252"),
        ("żółty część ślady książ łyżka dzień", "Windows-1250"),
        ("çiçek güneş şeker yılan altın sığır", "Windows-1254"),
        ("слово книга", "Windows-1251"),
        ("ήλιοι δρόμο σπίτι βουνό παιδί νύχτα", "Windows-1253"),
    ],
)
def test_a_list_saved_by_an_old_windows(text, encoding):
    file = parse_words(text.replace(" ", "\r\n").encode(encoding))
    assert file.words == tuple(text.lower().replace(",", "").split())
    assert file.summary.endswith(f"words taken; read as {encoding}")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_not_named(encoding):
    assert parse_words(CLEAN.encode(encoding)).summary == "4 words taken"


def test_a_list_of_past_answers_with_their_days():
    lines = "March 30, 2022 #284 STOVE\nMarch 31, 2022 #285 LOWLY\nFri, April 1, 2022 #286 SNOUT\n"
    assert words(lines) == ("stove", "lowly", "snout")


def test_a_month_beside_a_count_is_a_word():
    assert words("march 5\napril 3\nstove 9\nlowly 2\nsnout 7")[:2] == ("march", "april")


def test_when_most_is_skipped_the_summary_says_so_with_examples():
    summary = parse_words(b"crane\nx-ray\nr2d2\nb4nds\ndon't").summary
    assert summary.startswith(
        "MOST OF THIS FILE WAS SKIPPED, such as 'x-ray', 'r2d2', 'b4nds'. 1 word"
    )
