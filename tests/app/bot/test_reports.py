"""`/solve`, `/challenge` to the bot, `/review`, `/stats`, `/export` and `/forget`."""

from datetime import timedelta

import pytest

from app.session.play.moves import Guess
from tests.app.command import run

SMALL = {"game": "mastermind", "pegs": 3, "colors": 3}


async def test_solve_with_buttons(world, ann):
    card = await ann.slash("solve", **SMALL)
    advised = card.text.partition("Play **")[2][:3]
    form = (await ann.open(card, "Enter feedback")).modal
    assert (form["components"][0]["component"]["value"], card.viewer) == (advised, ann.id)
    assert "isn't Mastermind" in (await ann.press(card, "Enter feedback", "rro", "9")).text
    await ann.press(card, "Enter feedback", "rro", "0,0")
    assert "YYY must be the code" in card.text

    await world.restart()
    await ann.press(card, "Enter feedback", "yyy", "3,0")
    assert "Solved in 2 guesses" in card.text
    await ann.press(card, "Undo")
    assert "YYY must be the code" in card.text
    await ann.press(card, "Start over")
    assert list(card.buttons) == ["Enter feedback"]


async def test_solve_from_clues(ann):
    card = await ann.slash("solve", clues="crane=bbbby moist=bbbbg")
    assert "⬛⬛⬛⬛🟨 `CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in card.text
    assert "None of it was taken" in (await ann.slash("solve", clues="slate=bbbbb crane=x")).text
    assert (await ann.slash("solve")).text == card.text
    lost = await ann.slash("solve", clues=" ".join(["crane=ggggb"] * 6))
    assert "Out of tries.** It could have been CRANK" in lost.text


async def test_each_language_has_its_own_game_to_solve(ann):
    english = await ann.slash("solve", clues="crane=bbbby")
    french = await ann.slash("solve", language="fr", clues="ecole=ggggb")
    assert "Solving Wordle, French\n🟩🟩🟩🟩⬛ `ÉCOLE`" in french.text
    await ann.press(english, "Enter feedback", "moist", "bbbbg")
    assert "`CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in english.text


async def test_a_challenge_and_a_review_in_another_language(world, ann, bob):
    assert "🟩🟩🟩🟩🟩 `GRÖßE`" in (await ann.slash("challenge", word="größe", language="de")).text
    await ann.slash("challenge", word="größe", language="de", who="channel")
    board = await bob.press(world.discord.messages[-1], "Take the challenge")
    assert "You won in 1 guess" in (await bob.press(board, "Guess", "GRÖßE")).text
    assert "`ÁRBOL`" in (await bob.slash("review", guesses="arbol", language="es")).text


async def test_challenge_the_bot(ann):
    card = await ann.slash("challenge", word="yoy", **SMALL)
    assert ("🟡🟠🟡 `YOY` `●●●`" in card.text, card.viewer) == (True, ann.id)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"word": "ROYG"}, "plays Mastermind"),
        ({"word": "roygb", "pegs": 5}, "plays Mastermind, 5 pegs"),
        ({"word": "ROYG", "who": "channel"}, "is posted"),
        ({"word": "gory", "length": 4}, "plays Wordle, 4 letters"),
        ({"word": "ROYG", "game": "wordle"}, "Not enough letters"),
        ({"word": "zzzzz"}, "isn't in the word list"),
        ({"word": "ROY", "colors": 4}, "Not enough pegs"),
    ],
)
async def test_a_challenge_tells_its_game_from_its_secret(ann, options, expected):
    assert expected in (await ann.slash("challenge", **options)).text


async def test_review(world, ann):
    assert "haven't finished a round" in (await ann.slash("review")).text
    board = await world.win(ann, **SMALL)
    await ann.slash("play", daily=True)
    review = await ann.press(board, "Review")
    assert (review.viewer, "for decisions" in review.text) == (ann.id, True)
    assert (await ann.slash("review")).text == review.text
    assert "a round of Wordle" in (await ann.slash("review", game="wordle")).text
    typed = await ann.slash("review", game="mastermind", guesses="rroo rroo", secret="bbbb")
    assert "already guess 1" in typed.text


async def test_a_long_review_takes_several_private_messages(world, ann):
    board = await ann.slash("play", **SMALL, tries=30)
    miss = "RRR" if world.record(ann).secrets != ("RRR",) else "OOO"
    member = world.member(ann)
    for _ in range(30):
        member.submit(member.current_seat(), Guess(miss))
    await ann.slash("review")
    parts = [message for message in world.discord.messages if message is not board]
    assert (len(parts) > 1, {part.viewer for part in parts}) == (True, {ann.id})
    assert "".join(part.text for part in parts).count(f"`{miss}`") == 30


async def test_stats_are_ones_own(world, ann, bob):
    for misses in (1, 1, 2):
        await world.win(ann, ["xylyl"] * misses)
    board = await ann.slash("play")
    await ann.press(board, "Give up")
    await ann.press(board, "Yes, give up")
    card = await ann.slash("stats")
    assert "**4** played · **75%** won\nStreak **0** · best **3**" in card.text
    assert " 1 ·\n 2 ██████████████ 2\n 3 ███████ 1\n 4 ·\n 5 ·\n 6 ·\n X ███████ 1\n" in card.text
    assert card.viewer == ann.id
    for card in (await bob.slash("stats"), await ann.slash("stats", game="jotto")):
        assert "no finished round" in card.text


async def test_an_export_is_ready_for_the_terminal(world, ann, bob, tmp_path):
    assert "nothing to export" in (await ann.slash("export")).text
    await world.win(ann, ["xylyl"], length=5)
    await world.win(bob, **SMALL)
    await ann.slash("play", game="jotto", daily=True)
    card = await ann.slash("export")
    assert card.viewer == ann.id
    assert b"jotto" not in card.file  # it would give away the secret of a round under way
    assert not (world.folder.parent / "history.sqlite3").exists()

    (file := tmp_path / "export.json").write_bytes(card.file)
    assert "Imported 1 round" in run("import", file).stderr
    assert '"played": 1' in run("stats", "--json").stdout


async def test_an_export_too_large_to_upload_is_zipped(world, ann, tmp_path, monkeypatch):
    monkeypatch.setattr("app.bot.personal_data._LARGEST_UPLOAD", 100)
    await world.win(ann, **SMALL)
    card = await ann.slash("export")
    assert "import wordgames-history.zip" in card.text
    file = tmp_path / "wordgames-history.zip"
    file.write_bytes(card.file)
    assert "Imported 1 round" in run("import", file).stderr


async def test_rounds_that_cannot_be_saved_are_still_counted_and_exported(world, ann):
    (world.folder / "players").write_text("in the way")
    await world.win(ann, ["xylyl"], length=5)
    world.now += timedelta(hours=1)
    await world.bot.tidy()
    assert "**1** played" in (await ann.slash("stats")).text
    assert b"xylyl" in (await ann.slash("export")).file
    assert world.pool.what_was_lost() == "The latest games of 1 player couldn't be saved."


async def test_forget_leaves_no_trace(world, bob):
    ann = world.person(987654321, "Annabel")
    board = await world.win(ann, daily=True)
    await world.win(bob, daily=True)
    world.now += timedelta(minutes=15)
    await world.bot.tidy()  # which makes a backup
    await ann.slash("challenge", word="plumb", who="channel")
    post = world.discord.messages[-1]
    await ann.say("$play-wordle", mention=True)

    def traces():
        files = [path for path in world.folder.rglob("*") if path.is_file()]
        marks = b"Annabel", ann.id.to_bytes(4)
        return [
            f for f in files if str(ann.id) in f.parts or any(m in f.read_bytes() for m in marks)
        ]

    await ann.press(await ann.slash("forget"), "Keep it")
    assert {"club.sqlite3", "history.sqlite3", "history-1.sqlite3"} <= {f.name for f in traces()}
    await ann.press(await ann.slash("forget"), "Delete it all")
    assert "no finished round" in (await ann.slash("stats")).text
    assert "no longer in your history" in (await ann.press(board, "Review")).text
    assert "withdrawn" in (await bob.press(post, "Take the challenge")).text
    assert "Bob" in (await bob.slash("leaderboard")).text
    world.now += timedelta(minutes=15)
    await world.bot.tidy()
    assert traces() == []
