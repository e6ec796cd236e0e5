"""What a command tells the author. All of it goes to stderr; stdout is for data."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from forecast.tables.account import Account

Message = tuple[str, str]  # warning or note, and the text


def printable(text: str) -> str:
    """Messages quote users' files, whose control characters must not drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def messages_of(*accounts: Account) -> list[Message]:
    """For each file, one line on its rows, then its warnings."""
    return [
        message
        for account in accounts
        for message in (("note", str(account)), *(("warning", warning) for warning in account.warnings))
    ]


class Report:
    """Each message is said once. `--strict` fails on a warning and never on a note."""

    def __init__(self, silent: bool = False) -> None:
        self._silent = silent
        self._said: dict[Message, None] = {}
        self._held: list[Message] | None = None

    @property
    def warnings(self) -> list[str]:
        return [text for kind, text in self._said if kind == "warning"]

    def warn(self, text: str) -> None:
        self._add(("warning", text))

    def note(self, text: str) -> None:
        self._add(("note", text))

    def _add(self, message: Message) -> None:
        (self.tell if self._held is None else self._held.append)(message)

    def tell(self, *messages: Message) -> None:
        for message in messages:
            if message not in self._said:
                self._said[message] = None
                if not self._silent:
                    say(": ".join(message))

    @contextmanager
    def holding(self) -> Iterator[list[Message]]:
        """Collect messages, to be kept with a result and told whenever it is used. A failure tells them at once."""
        outer, held = self._held, list[Message]()
        self._held = held
        try:
            yield held
        except Exception:
            self.tell(*held)
            raise
        finally:
            self._held = outer
