"""What the guide can say: a step, and the one move that it asks for."""

from dataclasses import dataclass
from typing import Literal

MoveKind = Literal["press", "type", "sit", "jump", "others-roll", "others-join"]


@dataclass(frozen=True)
class Move:
    """`what` is a control's name, a command line or a seat. In a line, {zone} is the browser's time zone."""

    kind: MoveKind
    what: str = ""


@dataclass(frozen=True)
class Step:
    """`words` are Discord's Markdown. The move is taken as refused unless its reply is as `private` says."""

    title: str
    words: str
    move: Move | None = None
    private: bool = False
