"""Finding the creatures in a row whose dice have been rolled, for their Stealth and a line for Avrae."""

import re
from functools import cache
from typing import Any

from bot.rules.numbers import in_digits
from bot.rules.packaged import packaged_toml
from bot.rules.state.encounters import LONGEST_ROW, Creatures, Drawn
from bot.rules.words import LONGEST_NAME, singulars, words

LONGEST_PHRASE = 5  # words
USUAL_STEALTH = 2  # of whatever has no statistics

_BOLD = re.compile(r"(?:(\d{1,6}) (?:[^\W\d]+ ){0,2})?\*\*([^*]+)\*\*")
_WORD_OR_MARK = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|\S")
_COUNT_AFTER = re.compile(r"([^\W\d][^\d,;.()×]{0,60}?) ?(?:[×x] ?(\d{1,6})\b|\((\d{1,6})\))")
_STEALTH = re.compile(r"(?i)\bstealth(?:: ?| ?(?=[-+−]))([-+−]?\d{1,2})\b")
_PLURALS = (
    ("ies", "y"),
    ("ves", "f"),
    ("men", "man"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("ss", "ss"),
    ("s", ""),
)


def _file() -> dict[str, Any]:
    return packaged_toml("bot.rules.travel.encounters", "creatures.toml")


def _split(names: str) -> list[str]:
    return re.split(r",\s+", names.strip())


@cache
def _list(kind: str) -> list[str]:
    return _split(_file()[kind])


@cache
def _srd_stealth() -> dict[str, int]:
    return {name: int(bonus) for bonus, names in _file()["srd"].items() for name in _split(names)}


@cache
def _known() -> dict[str, str]:
    return {" ".join(words(name)): name for name in _srd_stealth()}


@cache
def srd_nouns() -> frozenset[str]:
    """Return each word of the SRD's names, such as "frog" and "swarm"."""
    return frozenset(word for name in _known() for word in name.split())


def ends_a_phrase(word: str) -> bool:
    return word in _list("joining")


@cache
def verbs_after_one() -> dict[str, str]:
    """Return "circles" for "circle", and so on for the verbs that a row is likely to have."""
    regular = {verb: re.sub(r"(?<=[hs])$", "e", re.sub("y$", "ie", verb)) + "s" for verb in _list("verbs")}
    return regular | {"are": "is", "were": "was", "have": "has"}


def _is_a_verb(word: str) -> bool:
    verbs = verbs_after_one()
    return word.endswith("ing") or word in verbs or word in verbs.values()


def srd_name(phrase: str) -> str | None:
    """Return the SRD's name for "dire wolves" or "swarms of rats"."""
    said = re.sub(r"^swarms ", "swarm ", " ".join(words(phrase)))
    forms = [*singulars(said), re.sub(r"i$", "us", said)]
    return next((_known()[form] for form in forms if form in _known()), None)


def stealth_bonus(drawn: Drawn) -> int:
    """Return the bonus that a row or its note gives, or else that of the least stealthy creature in it."""
    stated = [int(bonus.replace("−", "-")) for bonus in _STEALTH.findall(f"{drawn.text} {drawn.note}")]
    own = [_srd_stealth()[kind.name] for kind in drawn.creatures if kind.name in _srd_stealth()]
    return min(stated or own, default=USUAL_STEALTH)


def creatures_in(text: str, *, only_bold: bool = False) -> list[Creatures]:
    """Return the creatures in bold, as books print them, or else those that the words seem to count."""
    text = in_digits(text[:LONGEST_ROW].lower())
    if only_bold and "**" not in text:
        return []
    if "**" in text:
        phrases = [(int(count) if count else None, name.split()) for count, name in _BOLD.findall(text)]
    else:
        phrases = _phrases(_COUNT_AFTER.sub(lambda found: f", {found[2] or found[3]} {found[1]},", text))
    found = (_creatures(count, phrase) for count, phrase in phrases if count != 0)
    return [creatures for creatures in found if creatures]


def _phrases(text: str) -> list[tuple[int | None, list[str]]]:
    """Split a text at its numbers, marks and small words. Return each run of words, with its count."""
    phrases: list[tuple[int | None, list[str]]] = [(None, [])]
    for word in _WORD_OR_MARK.findall(text):
        phrase = phrases[-1][1]
        if word.isdecimal() and len(word) <= 6:
            phrases.append((int(word), []))
        elif word == "of" and phrase[-1:] in (["swarm"], ["swarms"]):
            phrase.append(word)
        elif word == "×":
            continue
        elif not word[0].isalpha() or ends_a_phrase(word) or (phrase and _is_a_verb(word)):
            phrases.append((None, []))
        else:
            phrase.append(word)
    return phrases


def _creatures(count: int | None, phrase: list[str]) -> Creatures | None:
    """The SRD's creatures are known anywhere. Any other needs a count, and not of feet or coins."""
    for start in range(max(0, len(phrase) - LONGEST_PHRASE), len(phrase)):
        if name := srd_name(" ".join(phrase[start:])):
            return Creatures(name, count or 1)
    if count is None or not 0 < len(phrase) <= LONGEST_PHRASE:
        return None
    for end in range(len(phrase) - 1, 0, -1):  # "3 wolves circle"
        if phrase[end - 1].endswith("s") and (name := srd_name(" ".join(phrase[:end]))):
            return Creatures(name, count)
    if any(form in _list("measures") for word in phrase for form in singulars(word)):
        return None
    name = " ".join(phrase)
    if count > 1:
        name = next((name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many)), name)
    return Creatures(name[:LONGEST_NAME], count)
