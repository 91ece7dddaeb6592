"""Share texts in chats, as text, JSON and zips; and a browser's storage."""

import json

import pytest

from app.importing.readers import json_files, zip_files
from app.importing.senders import WhoseGames
from app.storage.history import History
from core import GameError
from tests.app.files import MISS, WIN, bring, held, share, zipped

MESSAGES = [
    ("Zoë Ng", share(1500, 3)),
    ("Raj", share(1500, 5)),
    ("Zoë Ng", share(1501, "X", hard=True)),
]
ZOES_GAMES = {1500: "3/6", 1501: "X/6*"}
FROM_ZOE = "7/28/25, 8:00 AM - Zoë: "


def chat(layout):
    """Return a greeting and the messages as text. The layout takes a name and then a message."""
    messages = [("Raj", "morning"), *MESSAGES]
    return "\n".join(layout.format(name, text) for name, text in messages)


def objects(make_object):
    """Return the messages as JSON's objects, each made from a name and a text."""
    return [make_object(name, text) for name, text in MESSAGES]


def misdecoded(text):
    """Return a text with a character for each of its bytes in UTF-8, as Messenger exports it."""
    return text.encode().decode("latin-1")


def slack_message(name, text):
    return {"user": f"U{len(name)}", "user_profile": {"real_name": name}, "text": text}


def discord_message(name, text):
    return {"author": {"name": name}, "content": text}


def telegram_message(name, text):
    return {"from": name, "text": [text, {"text": "#w"}], "entities": [text]}


def messenger_message(name, text):
    return {"sender_name": misdecoded(name), "content": misdecoded(text)}


def matrix_message(name, text):
    return {"sender": name, "content": {"body": text}}


CHATS = {
    "a stamp and a dash": chat("7/28/25, 8:00\u202fAM - {}: {}"),
    "invisible marks": chat("\u200e[28.07.25, 08:00:12] ~\u202f{}: \u200e{}"),
    "the time before the date": chat("[08:00, 28/07/2025] {}: {}"),
    "names in angle brackets": chat("2025-07-28 08:00 <{}> {}").replace("Zoë Ng", "Zoë"),
    "a stamp and a name above": chat("[7/28/2025 8:00 AM] {}\n{}\n"),
    "a name and yesterday above": chat("{} — Yesterday at 8:00 AM\n{}"),
    "a name and a stamp above": chat("{}, [28.07.2025 08:00]\n{}\n"),
    "the time under the name": chat("{}\n  8:00 AM\n{}"),
    "a date above a time": "July 28, 2025\n8:00 AM\n" + chat("{}\n8:00 AM\n{}"),
    "read receipts": chat("Jul 28, 2025  8:01:11 AM (Read by you after 2 minutes)\n{}\n{}\n"),
    "only names": chat("{}: {}"),
    "only names above": chat("{}:\n{}\n"),
    "Chinese stamps": chat("[2025/7/28 上午8:01:02] {}: {}"),
    "French stamps": chat("2025-07-28, 08 h 01 - {} : {}"),
    "times in messages": chat("28/07/25 8:01 da manhã - {}: awake since 5:30\nup at 6:00\n{}"),
    "Korean stamps": chat("[{}] [오전 8:01] {}"),
    "UTF-16": chat("7/28/25, 8:00 AM - {}: phew\n{}").replace("\n", "\r\n").encode("utf-16"),
    "CSV": "Author,Date,Content\n" + chat('{},2025-07-28T08:00:00,"{}"'),
    "Matrix": json.dumps(objects(matrix_message)),
    "Slack": json.dumps(objects(slack_message)),
    "Discord": json.dumps({"messages": objects(discord_message)}),
    "Telegram": json.dumps({"messages": objects(telegram_message)}),
    "Messenger": json.dumps(objects(messenger_message)),
    "JSON lines": "\n".join(json.dumps({"sender": name, "body": text}) for name, text in MESSAGES),
    "a zip with a photo": zipped(
        {"_chat.txt": chat("[28.07.25, 08:00:12] {}: {}"), "photo.jpg": b"\xff\xd8\0"}
    ),
    "a zip with a file for each message": zipped(
        {
            f"{number}.json": json.dumps([{"user": name, "text": text}])
            for number, (name, text) in enumerate(MESSAGES)
        }
    ),
}


@pytest.mark.parametrize("file", CHATS.values(), ids=CHATS)
def test_a_groups_chat(file):
    with pytest.raises(WhoseGames, match=r"several people: Zoë.* \(2\) and Raj \(1\)$"):
        bring(file)
    assert held() == {}

    outcome = bring(file, "zoë")
    assert not outcome.skipped
    assert held() == ZOES_GAMES


def test_a_sender_who_is_not_there():
    with pytest.raises(WhoseGames, match="'Sam' isn't one of its senders: Zoë Ng"):
        bring(chat("{}: {}"), "Sam")


def test_whoever_has_no_name_is_a_sender_too():
    with pytest.raises(WhoseGames, match=r"unnamed \(1\) and Mum \(1\)"):
        bring(f"{share(1500, 3)}\n\nMum: {share(1501, 2)}")


def test_a_sender_is_named_for_a_file_without_names():
    with pytest.raises(GameError, match="no senders' names"):
        bring(share(1500, 3), "Mum")


def test_a_name_carries_no_escape_codes():
    with pytest.raises(WhoseGames) as refusal:
        bring(chat("7/28/25, 8:00 AM - {}\x1b[2J: {}"))
    assert "Raj[2J" in str(refusal.value)


@pytest.mark.parametrize(
    "message",
    [
        share(1500, 3) + " (edited)",
        share(1500, 3) + "\n🩷🫨 so close\n⬛⬛⬛⬛⬛",
        share(1500, 3).replace(MISS, MISS + " " * 30_000),
        share(1500, 3).replace("\n", " "),
        "Wordle 1,500 3/6",
        "Phew! " + share(1500, 3),
        "got it " + share(1500, 3),
        share(1500, 3) + "\nhttps://www.nytimes.com/games/wordle",
    ],
    ids=range(8),
)
def test_what_is_said_around_a_share_is_no_matter(message):
    assert bring(FROM_ZOE + message).summary == "Imported 1 result from Zoë"
    assert held() == {1500: "3/6"}


@pytest.mark.parametrize(
    ("message", "why"),
    [
        ("Wordle 1,501 0/6", "isn't a possible result"),
        (f"Wordle 1,501 1/6\n\n{MISS}\n{WIN}", "don't add up"),
        ("dad got Wordle 900 1/6", "only a mention"),
        ("Wordle 900 1/6 is still my best", "only a mention"),
        ("Star Wars " + share(88, 2), "another game"),
        (share(412, 2) + "\n\nwordle.at", "another game"),
        ("Wordle 12 1/8\n" + WIN, "another game"),
        ("Loved “" + share(1400, 2) + "”", "quoted"),
        ("see\n> " + share(1400, 2), "quoted"),
        (share(99_000, 2), "hasn't come out yet"),
        (f"Wordle 20240201 2/6\n⬛⬛🟨⬛🟩 CRANE\n{WIN} ALIVE", "hasn't come out yet"),
        (share(1500, 4), "line 1 has a different game"),
    ],
)
def test_what_is_passed_over(message, why):
    outcome = bring(f"{FROM_ZOE}{share(1500, 3)}\n{FROM_ZOE}{message}")
    [(place, cause)] = outcome.skipped
    assert place in ("line 6", "line 7")
    assert why in cause
    assert held() == {1500: "3/6"}


def test_several_peoples_shares_without_their_names_are_refused():
    shares = [share(1500, 3), share(1500, 4), share(1501, 3), share(1501, 4)]
    with pytest.raises(GameError, match="several people's games"):
        bring("\n".join(shares))


def test_rows_with_their_words_make_a_round():
    bring("Wordle 1,500 2/6*\n14,855\n⬛⬛🟨⬛🟩 CRANE (151)\n🟩🟩🟩🟩🟩 ||ALIVE||")
    assert held() == {1500: "crane alive*"}


def test_a_browsers_storage():
    def state(day, status, *rows):
        return {"printDate": day, "data": {"boardState": [*rows, ""], "status": status}}

    states = [
        state("2025-07-28", "WIN", "crane", "alive"),
        state("2025-07-29", "FAIL", *["crane"] * 6),
        state("2025-07-30", "IN_PROGRESS", "crane"),
    ]
    stats = {"gamesPlayed": 3, "guesses": {"2": 1, "4": 1, "fail": 1}, "maxStreak": 2}
    storage = {
        "dark": "true",
        "games/ANON": json.dumps({"states": states}),
        "x": "1",
        "stats": json.dumps(stats),
    }
    outcome = bring("\n".join(f"{key}\t{value}" for key, value in storage.items()))

    assert outcome.summary == "Imported 1 round, 1 result and the totals of 3 games; 1 passed over"
    assert held() == {1500: "crane alive", 1501: "X/6"}
    totals = History().totals()
    assert totals.played == 3
    assert totals.wins == [0, 1, 0, 1, 0, 0]
    assert totals.streak == 0
    assert totals.best_streak == 2


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"x" * 20_001, "too big"),
        (zipped({"chat.txt": " " * 20_001}), "too big"),
        (zipped({"a.txt": "", "b.txt": "", "c.txt": "", "d.txt": ""}), "a zip may have 3"),
        (zipped({"chat.txt": share(1, 2)})[:-30], "the zip can't be read"),
        (b"[" + b"[]," * 200 + b"[]]", "JSON may have"),
        (b"[" * 60 + b'"x"' + b"]" * 60, "nested more than"),
    ],
    ids=range(6),
)
def test_limits(file, cause, monkeypatch):
    monkeypatch.setattr(zip_files, "MOST_BYTES", 20_000)
    monkeypatch.setattr(zip_files, "MOST_FILES", 3)
    monkeypatch.setattr(json_files, "MOST_CONTAINERS", 100)
    with pytest.raises(GameError, match=cause):
        bring(file)
