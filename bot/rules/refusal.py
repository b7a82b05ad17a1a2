"""The one error that is meant for users."""

from collections.abc import Iterable


class Refusal(Exception):
    """Something that Hardtack will not do. The message names the cause and says what to do instead.

    The message is plain text. It may quote what a user typed, so it is escaped on its way to Discord.
    """


class Doubt(Refusal):
    """A refusal of one word or phrase, as it was `typed`. Each guess is what could be typed in its place.

    Whatever command or form it came from offers the guesses in a menu, and runs again with the one chosen.
    `kind` is the name of the option that usually takes such a word, in case it was typed into two.
    """

    def __init__(self, message: str, typed: str, guesses: Iterable[str] = (), kind: str = "") -> None:
        super().__init__(message)
        self.typed, self.guesses, self.kind = typed, tuple(dict.fromkeys(guesses)), kind

    def __reduce__(self) -> tuple[object, ...]:
        """Cross from a worker process whole."""
        return Doubt, (str(self), self.typed, self.guesses, self.kind)
