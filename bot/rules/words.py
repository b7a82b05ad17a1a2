"""Matching what people type against the names that the game knows."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_lowercase
from typing import TypeVar

from bot.rules.packaged import packaged_toml
from bot.rules.refusal import Doubt, Refusal

T = TypeVar("T")

LONGEST_NAME = 60
LONGEST_TYPED = 6000  # as much as a command's option can hold
# Control characters, and those that turn the rest of a line right to left.
DISTURBING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers, and the empty Braille cell
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("xen", "x"), ("men", "man"))


@cache
def vocabulary(section: str) -> dict[str, frozenset[str]]:
    """Return a section of vocabulary.toml: its kinds of word, each with its words and phrases."""
    kinds = packaged_toml("bot.rules", "vocabulary.toml")[section]
    return {kind: frozenset(word.replace("_", " ") for word in text.split()) for kind, text in kinds.items()}


def require_short(typed: str, what: str) -> None:
    if len(typed) > LONGEST_TYPED:
        raise Refusal(f"{what} can have at most {LONGEST_TYPED:,} characters.")


def words(text: str) -> list[str]:
    """Return the words of a text, without case, accents or punctuation."""
    if not text.isascii():
        # Letter by letter: given the whole text, Python would sort any stacked accents in quadratic time.
        parts = "".join(unicodedata.normalize("NFKD", letter) for letter in text)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return re.findall(r"[^\W_]+", text.casefold())


def folded(text: str) -> str:
    """Return text in lower case, with single spaces and with wide letters and digits made plain."""
    text = re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)  # or 1½ would become 11/2
    return " ".join("".join(unicodedata.normalize("NFKC", letter) for letter in text).casefold().split())


def one_line(text: str) -> str:
    """Return text with single spaces, and without anything that would disturb the line around it."""
    return " ".join(DISTURBING.sub(" ", text).split())


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def is_blank(text: str) -> bool:
    """Return whether text draws nothing: it has only spaces, marks with no letter, and invisible signs."""
    return all(unicodedata.category(c) in _INVISIBLE_CATEGORIES or c in _BLANK_LETTERS for c in text)


def tidy_name(typed: str) -> str:
    """Return a name on one line, or refuse one that is blank or too long."""
    name = one_line(typed)
    if is_blank(name):
        raise Refusal("A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters, and that one has {len(name)}.")
    return name


def singulars(word: str) -> list[str]:
    """Return a word, and then each word that it could be the plural of."""
    return [word, *(word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many))]


def slips(word: str) -> set[str]:
    """Return the spellings that one slip of the fingers could have turned into this word.

    Short words are too alike for more than two swapped letters or a doubled one: a mole is not a mule.
    """
    if not (4 <= len(word) <= 20 and word.isalpha()):
        return set()
    found = set()
    for at in range(1, len(word) + 1):
        start, rest = word[:at], word[at:]
        found |= {start[:-1] + rest[:1] + start[-1] + rest[1:], start + start[-1] + rest}
        if len(word) >= 6 or rest[:1] == start[-1]:
            found.add(start + rest[1:])
        if len(word) >= 6:
            found |= {start + letter + end for letter in ascii_lowercase for end in (rest, rest[1:])}
    return found


def meant(word: str, known: Mapping[str, T]) -> T | None:
    """Return what a misspelt word means, if only one thing is a slip away from it."""
    meanings = [known[spelling] for spelling in slips(word) & known.keys()]
    return meanings[0] if meanings and all(meaning == meanings[0] for meaning in meanings) else None


def spellings(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Return the id for each name, written without spaces. An id is never taken for another's alias."""
    pairs = [*((name, id) for id, others in names.items() for name in others), *((id, id) for id in names)]
    return {key: id for name, id in pairs if (key := "".join(words(name)))}


def look_up(typed: str, known: Mapping[str, str]) -> str | None:
    """Return the id in `spellings` that a text names, whatever its case, spaces and number."""
    return next((known[form] for form in singulars("".join(words(typed))) if form in known), None)


def find(typed: str, names: Mapping[str, Iterable[str]], kind: str) -> str:
    """Return the id that `typed` means, given each id's other names, or refuse with a suggestion."""
    if typed in names:
        return typed
    known = spellings(names)
    said = "".join(word for word in words(typed) if word not in ("the", kind))  # "the arid climate"
    if found := look_up(typed, known) or look_up(said, known) or meant(said, known):
        return found
    raise not_found(typed, names, kind)


def find_id(typed: str, ids: Iterable[str], kind: str) -> str:
    """As `find`, among ids that have no other names."""
    return find(typed, dict.fromkeys(ids, ()), kind)


def spoken(id: str) -> str:
    """Return "sled dog" for "sled-dog". Anything else, such as "half-elf" or "5e-2014", is left alone."""
    return id.replace("-", " ") if re.fullmatch(r"(?!half-)[a-z]+(?:-[a-z]+)+", id) else id


def not_found(typed: str, names: Mapping[str, Iterable[str]], kind: str) -> Doubt:
    """Return the refusal of an unknown name. Its guesses are the ids that it begins, or else every id."""
    known = spellings(names)
    start = words(typed[:LONGEST_NAME])
    begun = [spoken(id) for id in names if start and words(id)[: len(start)] == start]
    if len(begun) > 1:
        return Doubt(f"“{typed[:LONGEST_NAME]}” could be {listed(begun, 20)}. Say which.", typed, begun, kind)
    close = [spoken(known[name]) for name in near("".join(words(typed)), known, 0.7)]
    every = [spoken(id) for id in names]
    hint = f"Did you mean {close[0]}?" if close else f"Choose from: {listed(every, 20)}."
    return Doubt(f"There is no {kind} called “{typed[:LONGEST_NAME]}”. {hint}", typed, [*close, *every], kind)


def near(typed: str, known: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return the few known names that are close to what was typed, the closest first."""
    # A full comparison can take cubic time, so only the few names with the most letters in common get one.
    matcher = difflib.SequenceMatcher(b=typed[:LONGEST_NAME])

    def letters_in_common(name: str) -> float:
        matcher.set_seq1(name[: 2 * LONGEST_NAME])
        return matcher.quick_ratio()

    likeliest = heapq.nlargest(5, known, key=letters_in_common)
    return difflib.get_close_matches(typed[:LONGEST_NAME], likeliest, 5, likeness)


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    return next(iter(near(typed, known, likeness)), None)


def listed(items: list[str], most: int = 6) -> str:
    """Return "a, b and Mule 1–9", counting those past `most` instead of naming them."""
    runs = _runs(items)
    if len(runs) > most:
        rest = sum(map(len, runs[most - 1 :]))
        runs = [*runs[: most - 1], [f"{rest} more"]]
    parts = [run[0] if len(run) == 1 else f"{run[0]}–{run[-1].rpartition(' ')[2]}" for run in runs]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _runs(names: list[str]) -> list[list[str]]:
    """Group names that are numbered one after another."""
    runs: list[list[str]] = []
    following = None
    for name in names:
        if name == following:
            runs[-1].append(name)
        else:
            runs.append([name])
        stem, _, number = name.rpartition(" ")
        following = f"{stem} {int(number) + 1}" if stem and number.isdecimal() else None
    return runs


def counted(number: float, noun: str, plural: str = "") -> str:
    """Return "1 day" or "2.5 days". `plural` is for a noun that takes more than an s."""
    return f"{number:,g} {noun if number == 1 else plural or f'{noun}s'}"
