"""Making what a row counts singular, when its dice come to one."""

import re

from bot.rules.travel.encounters.creatures import ends_a_phrase, srd_nouns
from bot.rules.words import singulars

_LEADING_WORDS = re.compile(r"(?: (?:\*\*)?[^\W\d_]+(?:-[^\W\d_]+)*(?![\w'’])){1,4}")
_PLAIN_PLURAL = re.compile(r".+(?:[^aeisu]|[^hiosvx]e)s")  # not "cyclops", "pixies" or "knives"


def after_one(text: str) -> str:
    """Return " giant frog in the reeds" for " giant frogs in the reeds". A doubtful plural is left."""
    leading = _LEADING_WORDS.match(text)
    for found in re.finditer(r"[^\W\d_]+", leading[0] if leading else ""):
        word = found[0].lower()
        if ends_a_phrase(word):
            break
        if one := _singular(word):
            kept = found[0][0] + one[1:]
            return text[: found.start()] + kept + text[found.end() :]
    return text


def _singular(word: str) -> str | None:
    if known := next((form for form in singulars(word)[1:] if form in srd_nouns()), None):
        return known
    return word[:-1] if _PLAIN_PLURAL.fullmatch(word) and not word.endswith("cyclops") else None
