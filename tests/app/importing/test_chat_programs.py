"""What is particular to the exports of Slack, LINE, Telegram and Discord."""

import json
from datetime import date

import pytest

from app.importing.readers import json_files
from app.importing.readers.files import read_file
from app.importing.readers.questions import AmbiguousDates, Answers
from core import GameError
from tests.app.files import MISS, bring, puzzle, share, zipped

RECAP = "**Your group is on a 4 day streak!** 🔥 Here are yesterday's results:\n"
SCORES = "👑 3/6: @Ana Ng\nX/6: @Ben @Cy"
DAY = puzzle("2025-10-13")
RECAPPED_GAMES = [("Ana Ng", DAY, "3/6"), ("Ben", DAY, "X/6"), ("Cy", DAY, "X/6")]


def items_in(file, **answers):
    data = file.encode() if isinstance(file, str) else file
    return read_file(data, date(2026, 1, 1), Answers(**answers))


def games_in(file, **answers):
    """Return the sender, puzzle and score of each game in a file."""
    games = [item for item in items_in(file, **answers) if item.is_game]
    return [(game.sender, game.content.puzzle, game.content.result) for game in games]


def slack_message(user, text, **others):
    return {"type": "message", "user": user, "ts": "1710489900.000200", "text": text, **others}


@pytest.mark.parametrize("longest_kept_whole", [0, 10_000], ids=["long", "short"])
def test_slacks_names_come_from_its_list_or_from_any_message(longest_kept_whole, monkeypatch):
    monkeypatch.setattr(json_files, "_LONGEST_KEPT_WHOLE", longest_kept_whole)
    messages = [
        slack_message("U01", share(1000, 3), user_profile={"real_name": "Old name"}),
        slack_message("U02", share(1000, 4)),
        slack_message("U02", "hello", user_profile={"real_name": "", "display_name": "Ben"}),
    ]
    users = [{"id": "U01", "name": "ana", "profile": {"real_name": "Ana"}}]
    export = zipped({"games/1.json": json.dumps(messages), "users.json": json.dumps(users)})
    assert games_in(export) == [("Ana", 1000, "3/6"), ("Ben", 1000, "4/6")]


def test_ids_without_names_are_remarked_on():
    outcome = bring(json.dumps([slack_message("U01", share(1000, 3))]), "U01")
    assert "export the whole chat" in outcome.details[0]


def test_a_share_that_is_quoted_in_slack_is_passed_over():
    assert games_in(json.dumps([slack_message("U01", "&gt; " + share(1000, 3))])) == []


def test_namesakes_are_numbered_and_a_renamed_person_stays_one():
    messages = [
        {"from": "Ana", "from_id": "user2", "text": share(1000, 3)},
        {"from": "Annie", "from_id": "user1", "text": share(1000, 4)},
        {"from": "Ana", "from_id": "user1", "text": share(1001, 5)},
    ]
    senders = [sender for sender, _puzzle, _score in games_in(json.dumps(messages))]
    assert senders == ["Ana (2)", "Ana", "Ana"]


@pytest.mark.parametrize(
    ("day", "time"),
    [
        ("2024/03/15(Fri)", "08:05"),
        ("Fri, 03/15/2024", "8:05PM"),
        ("2024/3/15(金)", "午後8:05"),
        ("2024년 3월 15일 금요일", "오후 8:05"),
        ("Friday, March 15, 2024", "8:05 PM"),
        ("2024.03.15 Friday", "08:05"),
    ],
)
@pytest.mark.parametrize("layout", ['{}\t{}\t"{}"', "{} {} {}"], ids=["phone", "desktop"])
def test_lines_export(day, time, layout):
    messages = [
        ("Ana Ng", share(1000, 3)),
        ("Ben", share(1000, 4)),
        ("Ben", "Phew! " + share(1001, 6)),
        ("Ana Ng", "at last\n" + share(1001, 2)),
    ]
    lines = [day, *(layout.format(time, name, text) for name, text in messages)]
    assert games_in("\n".join(lines)) == [
        ("Ana Ng", 1000, "3/6"),
        ("Ben", 1000, "4/6"),
        ("Ben", 1001, "6/6"),
        ("Ana Ng", 1001, "2/6"),
    ]


def test_telegrams_page_with_a_forwarded_message_and_one_without_a_name():
    def text(number):
        return '<div class="text">' + share(number, 3).replace("\n", "<br>") + "</div>"

    page = f"""<!DOCTYPE html>
    <div class="message default clearfix"><div class="from_name">Ana &amp; Co</div>{text(7)}</div>
    <div class="message default clearfix joined"><div class="forwarded body">
    <div class="from_name">Ben <span class="date details">1.7.2021</span></div>{text(8)}</div></div>
    <div class="message default clearfix joined">{text(9)}</div>"""
    games = games_in(zipped({"messages.html": page}))
    assert games == [("Ana & Co", 7, "3/6"), ("Ben", 8, "3/6"), ("Ana & Co", 9, "3/6")]


def discord_json(*messages):
    stamp = "2025-10-14T08:05:00.123+02:00"
    return json.dumps({"messages": [{"timestamp": stamp, **message} for message in messages]})


def person(number, nickname):
    return {"id": str(number), "name": f"user{number}", "nickname": nickname}


@pytest.mark.parametrize(
    "file",
    [
        f"[10/14/2025 8:05 AM] Wordle#2092\n{RECAP}{SCORES}\n\n{{Attachments}}\n",
        f"Wordle\nAPP\n — 14/10/25, 08:05\nBen was playing\nImage\n{RECAP}{SCORES}\nImage",
        f"Wordle APP — October 14, 2025 at 8:05 AM\n{RECAP}{SCORES.replace('👑', ':crown:')}",
        f'AuthorID,Author,Date,Content\n"9","Wordle","2025-10-14T08:05:00","{RECAP}{SCORES}"',
        f'Date; Content; Author\n14.10.2025 08:05; "{RECAP}{SCORES}"; Wordle',
        f"[10/14/2025 8:05 AM] Wordle\n{RECAP}{SCORES}".replace(" ", "\N{NO-BREAK SPACE}"),
        discord_json({"content": RECAP + SCORES}),
        discord_json(
            {"content": "hello", "author": person(2, "Ben")},
            {"content": RECAP + "3/6: <@1>\nX/6: <@!2> @Cy", "mentions": [person(1, "Ana Ng")]},
        ),
    ],
    ids=[
        "text",
        "copied",
        "copied with a month's name",
        "CSV",
        "rearranged CSV",
        "non-breaking spaces",
        "JSON",
        "JSON with ids",
    ],
)
def test_discords_recap_gives_yesterdays_scores(file):
    assert games_in(file) == RECAPPED_GAMES


@pytest.mark.parametrize("posted", ["Today at 8:05 AM", "Yesterday at 8:05 AM", "Oct 14 8:05 AM"])
def test_a_recap_without_a_whole_date_is_refused(posted):
    with pytest.raises(GameError, match=f"dated '{posted}', without a day, month and year"):
        bring(f"Wordle\nAPP\n — {posted}\n{RECAP}{SCORES}")


def test_a_recaps_ambiguous_date_is_asked_about():
    chat = f"[10/11/2025 8:05 AM] Wordle\n{RECAP}3/6: @Ana"
    with pytest.raises(AmbiguousDates, match="line 2"):
        games_in(chat)
    assert games_in(chat, dates="dmy") == [("Ana", puzzle("2025-11-09"), "3/6")]


def test_another_messages_date_settles_a_recaps():
    chat = f"[10/11/2025 8:05 AM] Wordle\n{RECAP}3/6: @Ana\n\n[10/13/2025 9:00 AM] Ben\nhello"
    assert games_in(chat) == [("Ana", puzzle("2025-10-10"), "3/6")]


def test_a_recap_and_a_share_of_one_game_count_once():
    chat = (
        f"[10/13/2025 9:00 AM] Ana Ng#1234\n{share(DAY, 3)}\n\n"
        f"[10/14/2025 8:05 AM] Wordle#2092\n{RECAP}{SCORES}"
    )
    assert games_in(chat) == RECAPPED_GAMES


def test_a_name_that_two_people_have_is_given_to_neither():
    namesakes = [person(1, "Ana"), person(2, "Ana")]
    file = discord_json({"content": RECAP + "3/6: @Ana <@2>", "mentions": namesakes})
    unclear, game = items_in(file)
    assert "several people are called 'Ana'" in unclear.content.why
    assert game.sender_id == "2"


@pytest.mark.parametrize(
    "layout",
    [
        "Mar 15, 2024  8:05:00 AM\n{}\n{}\n",
        "{}\n  8:05 AM\n{}",
        "{}\n — 03/15/2024 8:05 AM\n{}",
        "{}\nRole icon, Admin — 03/15/2024 8:05 AM\n{}",
        "{}:\n{}\n",
    ],
    ids=["iMessage", "Slack", "Discord", "Discord with a role", "bare names"],
)
def test_a_name_of_five_letters_on_its_own_line_is_no_guess(layout):
    messages = [layout.format("Sarah", share(1000, 3)), layout.format("James", share(1000, 4))]
    assert games_in("\n".join(messages)) == [("Sarah", 1000, "3/6"), ("James", 1000, "4/6")]


def test_a_space_after_a_messages_time_is_no_matter():
    assert games_in(f"Mar 15, 2024  8:05:00 AM \nAna \n{share(1000, 3)}") == [("Ana", 1000, "3/6")]


def test_a_timetable_in_a_message_does_not_make_it_lines_chat():
    chat = (
        "15/03/2024, 08:00 - Ana: The plan\nSat 16/03/2024\n10:30 lunch\n"
        f"15/03/2024, 08:05 - Ben: {share(1000, 3)}"
    )
    assert games_in(chat) == [("Ben", 1000, "3/6")]


def test_slacks_id_needs_no_figure_and_its_other_files_are_not_remarked_on():
    files = {
        "users.json": json.dumps([{"id": "UDHGKLMNP", "real_name": "Ana"}]),
        "channels.json": json.dumps([{"id": "C01", "name": "games"}]),
        "games/1.json": json.dumps([slack_message("UDHGKLMNP", share(1000, 3))]),
    }
    [game] = items_in(zipped(files))
    assert game.sender == "Ana"


def test_telegrams_formatted_text_is_read_unless_it_is_a_quotation():
    messages = [
        {"from": "Ana", "text": [{"type": "bold", "text": share(1000, 3)}, ""]},
        {"from": "Ben", "text": [{"type": "blockquote", "text": share(1000, 3)}, "Well done"]},
    ]
    assert games_in(json.dumps(messages)) == [("Ana", 1000, "3/6")]


@pytest.mark.parametrize(
    ("key", "earlier", "later"),
    [
        ("timestamp_ms", 1710489900000, 1710489960000),
        ("timestamp", "2024-03-15T09:00:00+02:00", "2024-03-15T08:00:00+00:00"),
    ],
    ids=["Messenger", "Discord"],
)
def test_games_are_in_the_order_of_posting_though_the_latest_is_exported_first(key, earlier, later):
    messages = [
        {"sender_name": "Ana", key: later, "content": share(1000, 1)},
        {"sender_name": "Ana", key: earlier, "content": share(1000, 5)},
    ]
    assert games_in(json.dumps(messages)) == [("Ana", 1000, "5/6"), ("Ana", 1000, "1/6")]


@pytest.mark.parametrize("score", [3, "X"])
def test_a_share_without_its_last_square_gives_only_its_score(score):
    [game] = items_in(share(1000, score)[:-1])
    assert game.content.result == f"{score}/6"
    assert game.content.replies == ()


@pytest.mark.parametrize("rows", [f"{MISS}\n🟩🟩🟩🟩", f"{MISS}\n{MISS}\n🟩🟨🟩🟩"])
def test_a_cut_share_must_still_agree_with_its_score(rows):
    assert games_in(f"Wordle 1,000 3/6\n{rows}") == []
