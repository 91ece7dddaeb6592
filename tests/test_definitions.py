from pathlib import Path

import pytest

from assets import define
from assets.rebuild.english import DEFINITION_LIMIT
from assets.rebuild.files import data_lines
from assets.rebuild.labels import EnglishLabels
from assets.rebuild.wordnet import Synset, familiarity
from core import LENGTHS

ASSETS = Path(__file__).parent.parent / "assets"
LABELLED = EnglishLabels.read(ASSETS / "labels").definitions


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in data_lines(ASSETS / name)]


@pytest.mark.parametrize(
    ("word", "part", "gloss"),
    [
        ("chassis", "noun", "the supporting frame of a vehicle or machine"),
        ("hanger", "noun", "a shaped frame with a hook, for hanging clothes"),
        ("despite", "preposition", "without being prevented by"),
    ],
)
def test_a_label_replaces_wordnets_gloss(word: str, part: str, gloss: str) -> None:
    assert define(word) == (part, gloss)


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("deport", "expel from a country"),  # not "behave in a certain manner"
        ("kale", "coarse curly-leafed cabbage"),  # not slang for money
        ("angler", "a fisherman who uses a hook and line"),  # not a schemer
        ("pipeline", "a pipe used to transport liquids or gases"),  # not gossip
        ("cranberry", "very tart red berry used for sauce or juice"),  # not the shrub
    ],
)
def test_the_rule_alone_finds_the_everyday_sense(word: str, gloss: str) -> None:
    assert word not in LABELLED
    assert gloss in (define(word) or ())


@pytest.mark.parametrize(
    "head",
    [
        "00000001 13 n 02 pear 0 fig 0 001 @ 00000002 n 0000",
        "00000001 13 n 01 fig 1 001 @ 00000002 n 0000",
        "00000001 13 n 01 fig 0 000",
        "00000001 20 n 01 fig 0 001 @ 00000002 n 0000",
        "00000001 13 n 01 fig 0 001 ;u 00000002 n 0000",
        "00000001 34 v 01 fig 0 001 @ 00000002 v 0000",
    ],
    ids=["late synonym", "later entry", "no links", "plant", "slang", "verb"],
)
def test_weak_evidence_counts_against_a_sense_until_tags_outweigh_it(head: str) -> None:
    plain = Synset.parse("00000001 13 n 01 fig 0 001 @ 00000002 n 0000")
    weak = Synset.parse(head)
    assert familiarity("fig", weak, tags=0) < familiarity("fig", plain, tags=0)
    assert familiarity("fig", weak, tags=3) > familiarity("fig", plain, tags=0)


def test_labels_are_short_and_each_word_has_one() -> None:
    assert [word for word, _, _ in rows("labels/definitions.tsv")] == sorted(LABELLED)
    assert max(len(sense.gloss) for sense in LABELLED.values()) <= DEFINITION_LIMIT


@pytest.mark.parametrize("length", LENGTHS)
def test_no_answers_definition_trails_off(length: int) -> None:
    answers = {word for word, _, flags in rows(f"words/words-{length}.tsv") if "a" in flags}
    glosses = {word: gloss for word, _, gloss in rows(f"words/definitions-{length}.tsv")}
    assert [word for word in answers if glosses[word].endswith("...")] == []
