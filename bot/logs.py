"""Logs that a host can paste into a bug report."""

import logging
import re
from collections.abc import Iterable

HIDDEN = "[hidden]"
# A shorter secret, such as a password of "bot", would be struck out of ordinary words.
SHORTEST_SECRET = 6

# In each, the first group is kept and the rest of the match is hidden.
_SECRET_PLACES = (
    re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+"),  # an interaction's token, in an address
    re.compile(r"(://[^:/\s]*:)\S+(?=@)"),  # a password, in an address
    re.compile(r"(input_value=).*(?=, input_type=)"),  # pydantic quotes the document that it rejects
    re.compile(r"(DETAIL: +).*"),  # and PostgreSQL the row
    re.compile(r"()\b[0-9a-f]{32}\b"),  # a party's seed
)


class Discreet(logging.Formatter):
    """Strikes secrets out of each finished record, tracebacks included."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        for place in _SECRET_PLACES:
            text = place.sub(rf"\1{HIDDEN}", text)
        return text


def start_logging(level: str, secrets: Iterable[str]) -> None:
    """Log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets))
    logging.basicConfig(handlers=[handler], level=max(logging.WARNING, logging.getLevelNamesMapping()[level]))
    # Only our own loggers go lower: at DEBUG, the libraries would log everything that users type.
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)
