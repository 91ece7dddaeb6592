"""What `/export` and `/forget` do."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from app.bot.cards import Attachment, Button, ButtonAction, Card, lines
from app.session.chat.member import Member

_EXPORT_NAME = "wordgames-history.json"
_ZIPPED_EXPORT_NAME = "wordgames-history.zip"
_LARGEST_UPLOAD = 8_000_000  # bytes, safely under what Discord takes from anybody


def export(member: Member) -> Card:
    """Return a card with the member's history attached, zipped if it is too large to upload."""
    exported = member.account.export()
    attachment = Attachment(_EXPORT_NAME, exported.data)
    if len(attachment.data) > _LARGEST_UPLOAD:
        attachment = _zipped(attachment)
    text = lines(
        f"Your history is attached. {exported.summary} In a terminal:",
        f"`wordgames-tui import {attachment.name}`",
    )
    return Card(text, attachment=attachment)


def _zipped(attachment: Attachment) -> Attachment:
    """Return an attachment that is a ZIP archive with this exported history as its only file."""
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(attachment.name, attachment.data)
    return Attachment(_ZIPPED_EXPORT_NAME, buffer.getvalue())


def offer_to_forget(member: Member) -> Card:
    """Return a card that asks the member to confirm the deletion of all their data."""
    question = (
        "**Delete everything that I keep about you?** Your rounds, statistics, challenges and "
        "places on every leaderboard go for good. `/export` gives you a copy first. "
        "A daily that you have played today won't be ranked if you play it again."
    )
    choices = (
        Button("Delete it all", ButtonAction.FORGET),
        Button("Keep it", ButtonAction.KEEP_HISTORY),
    )
    return Card(question, choices)


def forget(member: Member) -> Card:
    """Delete all of the member's data, and return a card that confirms it."""
    member.forget()
    return Card("Deleted. I keep nothing about you now.")


def keep_history(member: Member) -> Card:
    """Return the card for a member who has cancelled the deletion of their data."""
    return Card("Nothing was deleted.")
