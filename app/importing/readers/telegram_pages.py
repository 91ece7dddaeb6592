"""Reading the web pages as which Telegram exports a chat, unless it is asked for JSON."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from app.importing.readers.findings import FoundItem, safe_name
from app.importing.readers.shares import read_message
from core import GameError

_MESSAGE_TAG = re.compile(r'<div class="message default')


def is_telegram_page(text: str) -> bool:
    return bool(_MESSAGE_TAG.search(text))


def read_telegram_page(text: str) -> Iterator[FoundItem]:
    """Yield each Wordle result that was shared on the page, with its sender."""
    parser = _PageParser()
    try:
        parser.feed(text)
    except AssertionError:  # this is how the parser reports a broken declaration
        raise GameError("the web page is damaged: export the chat again") from None
    yield from parser.items


class _PageParser(HTMLParser):
    """A parser that collects the games in a page's messages."""

    def __init__(self) -> None:
        super().__init__()
        self.items: list[FoundItem] = []
        self._sender = ""
        """The latest sender. Somebody's second message in a row has no name."""
        self._first_sender = ""
        """Whoever wrote the latest forwarded message."""
        self._is_forwarded = False
        self._day = ""
        self._open_class = ""
        self._pieces: list[str] = []
        """The text since the latest `div` began."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._pieces.append("\n")
        elif tag == "span" and self._open_class == "from_name":
            self._end_element()  # a date or a bot's name follows the sender's
        elif tag == "div":
            attributes = dict(attrs)
            self._start_div(attributes.get("class") or "", attributes.get("title") or "")

    def handle_data(self, data: str) -> None:
        self._pieces.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag == "div":
            self._end_element()

    def _start_div(self, class_names: str, title: str) -> None:
        self._open_class = class_names
        self._pieces = []
        classes = class_names.split()
        if "message" in classes:
            self._is_forwarded = False
        elif "forwarded" in classes:
            self._is_forwarded = True
        elif "date" in classes:
            self._day = title

    def _end_element(self) -> None:
        text = "".join(self._pieces).strip()
        if self._open_class == "from_name" and self._is_forwarded:
            self._first_sender = safe_name(text)
        elif self._open_class == "from_name":
            self._sender = safe_name(text)
        elif self._open_class == "text":
            line, _column = self.getpos()
            place = f"line {line - 1}"  # the closing tag is on the line below the text
            sender = self._first_sender if self._is_forwarded else self._sender
            for found in read_message(text, self._day):
                self.items.append(FoundItem(place, found, sender))
        self._open_class = ""
        self._pieces = []
