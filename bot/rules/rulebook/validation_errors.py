"""Saying what is wrong in a file of data: which key, and what was expected there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, is_dataclass
from itertools import islice
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.rules.refusal import Refusal
from bot.rules.words import listed, nearest

FAULTS_SHOWN = 5

Path = tuple[str | int, ...]

_EXPECTED = {
    "dataclass_type": "expected a table of keys",
    "dict_type": "expected a table of keys",
    "tuple_type": "expected a list in square brackets",
    "string_type": "expected text in quotes",
    "too_long": "expected at most {max_length} entries",
    "too_short": "expected at least {min_length} entry",
    "string_too_long": "expected at most {max_length} characters",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "expected a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "expected a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "expected true or false"),
}


@dataclass(frozen=True, slots=True)
class Problem:
    path: Path
    problem: str

    def __str__(self) -> str:
        return f"{dotted_key(self.path)}: {self.problem}"


class MissingKey(Problem):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class _UnknownName(Problem):
    """Its suggestion is looked for only if it is shown, since one file can have thousands of these."""

    typed: str
    known: list[str]

    def __str__(self) -> str:
        close = nearest_key(self.typed, self.known)
        hint = f"Did you mean {close}?" if close else f"Choose from: {listed(self.known, 25)}."
        return f"{Problem.__str__(self)} {hint}"


def dotted_key(path: Path) -> str:
    """Return a key such as hazards[3].name. Rows count from 1, as the faces of a die do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in path)
    return "".join(parts).removeprefix(".")


def nearest_key(typed: str, known: Iterable[str]) -> str | None:
    return nearest(typed[:40], known)


def unknown(path: Path, typed: str, known: Iterable[str], kind: str) -> Problem:
    """Return the fault of naming something that does not exist."""
    return _UnknownName(path, f"there is no {kind} called “{typed[:40]}”.", typed, list(known))


def refuse_any(faults: Iterable[Problem], opening: str) -> None:
    """Refuse with the first few faults, if there are any."""
    found = list(islice(faults, FAULTS_SHOWN + 1))
    if found:
        lines = [f"• {fault}" for fault in found[:FAULTS_SHOWN]]
        if len(found) > FAULTS_SHOWN:
            lines.append("… and more.")
        raise Refusal("\n".join([opening, *lines]))


def faults_in(error: ValidationError, shape: type) -> list[Problem]:
    """Return pydantic's errors in plain words. `shape` is the dataclass that was being read."""
    # A list whose rows were all wrong is also reported as too short, which would mislead.
    errors = [e for e in error.errors(include_url=False) if not (e["type"] == "too_short" and e["input"])]
    return [_fault(details, shape) for details in errors[: FAULTS_SHOWN + 1]]


def _fault(error: ErrorDetails, shape: type) -> Problem:
    path, kind, given = tuple(part for part in error["loc"] if part != "[key]"), error["type"], error["input"]
    if kind == "unexpected_keyword_argument":
        return unknown(path, str(path[-1]), _keys_at(shape, path[:-1]), "key")
    if kind == "missing":
        return MissingKey(path, "this key is needed.")
    if kind in _EXPECTED:
        problem = _EXPECTED[kind].format_map(error.get("ctx", {}))
    else:
        problem = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        problem = problem.replace("greater than or equal to", "at least")
        problem = problem.replace("less than or equal to", "at most")[:200]
    quotable = isinstance(given, str | float) or (isinstance(given, int) and abs(given) < 10**20)
    return Problem(path, f"{problem}, but found “{str(given)[:40]}”." if quotable else f"{problem}.")


def _keys_at(shape: Any, path: Sequence[str | int]) -> list[str]:
    """Return the keys of the dataclass that a path leads to."""
    for part in path:
        if is_dataclass(shape):
            shape = get_type_hints(shape)[str(part)]
        else:
            shape = get_args(shape)[1 if get_origin(shape) is dict else 0]
        if type(None) in get_args(shape):
            shape = get_args(shape)[0]
    return [key for key in get_type_hints(shape) if not key.startswith("_")]
