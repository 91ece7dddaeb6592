"""Playing in the built-in languages."""

from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest

from app.session.coach.training import Trainer
from app.session.play.moves import Wait
from app.session.settings import Settings
from app.storage.history import History
from assets import languages, load_lexicon
from core import Challenge, GameError, Refusal, Series, Setup
from core.games.squares import read_shares
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import dealer, played, someone

OTHERS = languages()[1:]


@pytest.mark.parametrize(
    ("language", "guess", "secret", "feedback"),
    [
        ("es", "arbol", "árbol", "22222"),
        ("es", "canon", "CAÑÓN", "22022"),
        ("fr", "cœur", "coeur", "22222"),
        ("fr", "lecon", "leçon", "22222"),
        ("de", "große", "größe", "22022"),
        ("pt", "orgao", "órgão", "22222"),
    ],
)
def test_letters_are_compared_folded(language, guess, secret, feedback):
    assert run("score", "wordle", guess, secret, "--language", language).stdout == f"{feedback}\n"


async def test_the_set_up_remembers_the_language_for_both_word_games():
    async with playing() as player:
        await player.type("/")
        await player.choose(language="de")
        assert "interface stays in English" in player.text
        assert "Letters" not in player.text
        await player.type("⏎")
        for shown in ("Wordle German", "Q W E R T Z U I O P Ü", "then an apostrophe"):
            assert shown in player.text
    async with playing() as player:
        await player.type("3")
        assert player.record.setup.language == "de"


async def test_a_word_gets_its_accents_once_played_and_no_english_meaning():
    async with playing("wordle", "final", language="es") as player:
        await player.type("can'on")
        assert "C A Ñ O N" in player.text
        await player.type("⏎FINAL⏎")
        assert "C A Ñ Ó N" in player.text
        assert ("You won" in player.text, "adjective" in player.text, "noun" in player.text) == (
            True,
            False,
            False,
        )


def test_hard_mode_folds_too():
    play = dealer().chosen(Setup("wordle", mode="hard", language="es"), "ático")
    play.guess("arbol")
    play.guess("ÁNIMO")
    with pytest.raises(Refusal, match="must be A"):
        play.guess("único")


def test_the_commands_take_a_language_and_give_accents():
    found = run_json("find", "á?bol", "--language", "es")["words"]
    assert (found[0]["word"], found[0]["definition"]) == ("árbol", "")
    advice = run_json("suggest", "wordle", "canon=22022", "--language", "es")
    assert {"cañón", "cajón"} <= set(advice["candidates"])
    review = run_json("review", "wordle", "école", "eleve", "--language", "fr")
    assert (review["secret"], review["turns"][0]["guess"]) == ("élève", "école")
    assert run_json("solve", "wordle", "orgao", "--language", "pt")["paths"]["órgão"][-1] == "órgão"
    ranking = run_json("rank", "wordle", "canon=22022", "--language", "es")["ranking"]
    assert next(row["frequency"] for row in ranking if row["guess"] == "árbol") > 4


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play wordle --plain --length 6", "Only English has words of other lengths"),
        ("play wordle --plain --words scrabble", "Only English has a Scrabble list"),
        ("train mastermind --plain", "Mastermind has no words"),
        ("find ??????", "Italian words have 5 letters, not 6"),
    ],
)
def test_what_only_english_has(arguments, reason):
    result = run(*arguments.split(), "--language", "it")
    assert (result.exit_code, reason in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("options", "language"),
    [
        ("", "nl"),
        ("--hard-mode", "nl"),
        ("--daily", "nl"),
        ("--length 6", "en"),
        ("--secret crane", "en"),
        ("--seed 3", "nl"),
        ("--language en", "en"),
    ],
)
def test_play_follows_the_setting_where_it_can(options, language, monkeypatch):
    monkeypatch.setattr(
        "app.cli.play.sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    )
    Settings(History()).language = "nl"
    run("play", "wordle", "--plain", *options.split(), input="!giveup\n")
    assert [record.setup.language for record in History().finished()] == [language]


@pytest.mark.parametrize("options", ["", "--daily", "--hard-mode"])
def test_piped_guesses_are_in_the_chosen_language(options):
    Settings(History()).language = "es"
    assert "SEÑAL: " in run("play", "wordle", "--plain", *options.split(), input="señal\n").stdout
    assert Settings(History()).language == "es"


def test_the_assistant_reads_our_own_share_text():
    play = dealer().daily_of(Series("wordle", 1, "es"))
    play.guess(play.record.secrets[0])
    [shared] = read_shares(someone().share_text(play.record))
    assert (shared.number, shared.guesses, len(shared.rows)) == (None, 1, 1)


def test_each_language_has_its_own_daily_and_streak():
    day = date(2025, 1, 1)
    first = [dealer().daily_of(Series("wordle", 1, code), day).record.secrets[0] for code in OTHERS]
    assert first == ["suppe", "idolo", "errer", "clero", "beleg", "feliz"]
    play = dealer().daily_of(Series("wordle", 1, "es"))
    play.guess(play.record.secrets[0])
    streaks = [someone().daily_streak(Series("wordle", 1, code)).current for code in ("es", "en")]
    assert streaks == [1, 0]
    assert (
        someone().share_text(play.record).startswith("wordgames-tui Wordle daily 448 (Spanish) 1/6")
    )
    assert [stats["variant"] for stats in run_json("stats")["stats"]] == ["daily, Spanish"]


@pytest.mark.parametrize("language", OTHERS)
def test_codes_duels_and_drills_in_every_language(language):
    secret = max(load_lexicon(language=language).secrets, key=lambda word: not word.isascii())
    challenge = Challenge(Setup("wordle", language=language), (secret,))
    assert dealer().challenge(challenge.code).guess(secret)[0].boards[0].solved

    duel = dealer(seed=1).chosen(Setup("jotto", opponent="sleuth", language=language), secret)
    duel.choose()
    while not duel.record.over:
        duel.guess(duel.view.round.boards[0].candidates[0])
        duel.submit(Wait())
    duel.record.check()

    [puzzle] = Trainer(someone(seed=1), "wordle", "only", language).deal(bool)
    assert puzzle.board.likely[0] in load_lexicon(language=language).secrets


async def test_a_round_in_a_language_that_is_not_here_is_kept_and_shown():
    won = played(Setup("wordle"), "crane", ["crane"])
    foreign = Setup("wordle", language="sv")
    History().merge(
        [replace(won, setup=foreign), replace(played(won.setup, "story", []), setup=foreign)]
    )
    async with playing() as player:
        await player.type("s→")
        assert "language sv" in player.text
        await player.type("⏎")
        assert "C R A N E" in player.text
    assert dealer().resume(foreign.game).record.setup.language == "en"
    with pytest.raises(GameError, match="no language 'sv'"):
        dealer().challenge(Challenge(foreign, ("crane",)).code)


async def test_the_menu_follows_the_setting_at_once():
    async with playing() as player:
        await player.type("dcrane⏎⎋o")
        await player.choose(language="fr")
        await player.type("⏎")
        assert ("in French" in player.text, "daily started" in player.text) == (True, False)
        await player.type("⏎")
        assert (player.record.setup.language, player.record.daily) == ("fr", None)


async def test_an_apostrophe_makes_an_umlaut_of_a_mark_too():
    async with playing("jotto", "käfig", language="de") as player:
        await player.type(" ta'")
        assert player.record.notes == ("", "tä")
