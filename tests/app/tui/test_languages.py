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
from tests.app.short_lists import use_short_lists
from tests.app.tui import keys
from tests.histories import dealer, played, someone

OTHER_LANGUAGES = [language for language in languages() if language != "en"]


# Letters and accents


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
    result = run("score", "wordle", guess, secret, "--language", language)
    assert result.stdout == f"{feedback}\n"


def test_hard_mode_folds_too():
    seat = dealer().chosen(Setup("wordle", mode="hard", language="es"), "ático")
    seat.guess("arbol")
    seat.guess("ÁNIMO")
    with pytest.raises(Refusal, match="must be A"):
        seat.guess("único")


async def test_a_word_gets_its_accents_once_played_and_no_english_meaning():
    async with playing("wordle", "final", language="es") as player:
        await player.type("can'on")
        assert "C A Ñ O N" in player.text

        await player.press("enter")
        await player.enter("FINAL")
        assert "C A Ñ Ó N" in player.text
        assert "You won" in player.text
        assert "adjective" not in player.text
        assert "noun" not in player.text


async def test_an_apostrophe_makes_an_umlaut_of_a_mark_too():
    async with playing("jotto", "käfig", language="de") as player:
        await player.mark_letters("ta'")
        assert player.record.notes == ("", "tä")


# The setting


async def test_the_set_up_remembers_the_language_for_both_word_games():
    async with playing() as player:
        await player.press(keys.SET_UP)
        await player.choose(language="de")
        assert "interface stays in English" in player.text
        assert "Letters" not in player.text

        await player.press("enter")
        assert "Wordle German" in player.text
        assert "Q W E R T Z U I O P Ü" in player.text
        assert "then an apostrophe" in player.text

    async with playing() as player:
        await player.press(keys.JOTTO)
        assert player.record.setup.language == "de"


async def test_the_menu_follows_the_setting_at_once():
    async with playing() as player:
        await player.press(keys.DAILY)
        await player.enter("crane")
        await player.press(keys.BACK, keys.SETTINGS)
        await player.choose(language="fr")
        await player.press("enter")
        assert "in French" in player.text
        assert "daily started" not in player.text

        await player.press("enter")
        assert player.record.setup.language == "fr"
        assert player.record.daily is None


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
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr("app.cli.play.sys", SimpleNamespace(stdin=terminal))
    Settings(History()).language = "nl"

    run("play", "wordle", "--plain", *options.split(), input="!giveup\n")
    [record] = History().finished()
    assert record.setup.language == language


@pytest.mark.parametrize("options", ["", "--daily", "--hard-mode"])
def test_piped_guesses_are_in_the_chosen_language(options):
    Settings(History()).language = "es"
    result = run("play", "wordle", "--plain", *options.split(), input="señal\n")
    assert "SEÑAL: " in result.stdout
    assert Settings(History()).language == "es"


# The commands


def test_find_gives_accents_and_no_english_meaning():
    first_found = run_json("find", "á?bol", "--language", "es")["words"][0]
    assert first_found["word"] == "árbol"
    assert first_found["definition"] == ""


def test_suggest_gives_accents():
    advice = run_json("suggest", "wordle", "canon=22022", "--language", "es")
    assert "cañón" in advice["candidates"]
    assert "cajón" in advice["candidates"]


def test_review_gives_accents():
    review = run_json("review", "wordle", "école", "eleve", "--language", "fr")
    assert review["secret"] == "élève"
    assert review["turns"][0]["guess"] == "école"


def test_solve_gives_accents(monkeypatch):
    use_short_lists(monkeypatch, "orgao")
    paths = run_json("solve", "wordle", "orgao", "--language", "pt")["paths"]
    assert paths["órgão"][-1] == "órgão"


def test_rank_knows_how_common_a_word_with_an_accent_is():
    ranking = run_json("rank", "wordle", "canon=22022", "--language", "es")["ranking"]
    frequencies = {row["guess"]: row["frequency"] for row in ranking}
    assert frequencies["árbol"] > 4


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play wordle --plain --length 6", "Only English has words of other lengths"),
        ("play wordle --plain --words scrabble", "Only English has a Scrabble list"),
        ("train mastermind --plain", "Mastermind has no words"),
        ("find ??????", "Italian words have 5 letters, not 6"),
    ],
)
def test_what_only_english_has_is_refused(arguments, reason):
    result = run(*arguments.split(), "--language", "it")
    assert result.exit_code == 2
    assert reason in result.stderr


# Dailies


def won_spanish_daily():
    seat = dealer().daily_of(Series("wordle", 1, "es"))
    seat.guess(seat.record.secrets[0])
    return seat.record


def test_each_language_has_its_own_daily():
    first_day = date(2025, 1, 1)
    secrets = []
    for language in OTHER_LANGUAGES:
        seat = dealer().daily_of(Series("wordle", 1, language), first_day)
        secrets.append(seat.record.secrets[0])
    assert secrets == ["suppe", "idolo", "errer", "clero", "beleg", "feliz"]


def test_each_language_has_its_own_streak_and_statistics():
    won_spanish_daily()
    assert someone().daily_streak(Series("wordle", 1, "es")).current == 1
    assert someone().daily_streak(Series("wordle", 1, "en")).current == 0
    [stats] = run_json("stats")["stats"]
    assert stats["variant"] == "daily, Spanish"


def test_a_share_text_names_its_language_and_can_be_read_back():
    record = won_spanish_daily()
    share_text = someone().result_to_share(record)
    assert share_text.startswith("wordgames-tui Wordle daily 448 (Spanish) 1/6")

    [shared] = read_shares(share_text)
    assert shared.number is None
    assert shared.guesses == 1
    assert len(shared.rows) == 1


# Every language


def hardest_secret_to_encode(language):
    """Return a secret with a letter outside ASCII if the language has one, or else any."""
    secrets = load_lexicon(language=language).secrets
    return max(secrets, key=lambda word: not word.isascii())


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_a_challenge_code_carries_its_language(language):
    secret = hardest_secret_to_encode(language)
    challenge = Challenge(Setup("wordle", language=language), (secret,))
    seat = dealer().challenge(challenge.code)
    first_event, *_ = seat.guess(secret)
    assert first_event.boards[0].solved


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_a_duel_is_played_to_its_end(language):
    setup = Setup("jotto", opponent="sleuth", language=language)
    duel = dealer(seed=1).chosen(setup, hardest_secret_to_encode(language))
    duel.choose()
    while not duel.record.over:
        duel.guess(duel.view.round.boards[0].candidates[0])
        duel.submit(Wait())
    duel.record.check()


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_a_drill_uses_the_languages_words(language):
    trainer = Trainer(someone(seed=1), "wordle", "only", language)
    [puzzle] = trainer.deal(lambda: False)
    assert puzzle.only_board.likely[0] in load_lexicon(language=language).secrets


async def test_a_round_in_a_language_that_is_not_here_is_kept_and_shown():
    swedish = Setup("wordle", language="sv")
    won = played(Setup("wordle"), "crane", ["crane"])
    unfinished = played(Setup("wordle"), "story", [])
    History().merge([replace(won, setup=swedish), replace(unfinished, setup=swedish)])

    async with playing() as player:
        await player.press(keys.STATISTICS, keys.NEXT_PAGE)
        assert "language sv" in player.text
        await player.press("enter")
        assert "C R A N E" in player.text

    assert dealer().resume(swedish.game).record.setup.language == "en"
    with pytest.raises(GameError, match="no language 'sv'"):
        dealer().challenge(Challenge(swedish, ("crane",)).code)
