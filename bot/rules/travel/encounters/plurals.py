"""Making what a row counts singular, when its dice come to one."""

import re

from bot.rules.travel.encounters.creatures import ends_a_phrase, srd_nouns, verbs_after_one
from bot.rules.words import singulars

_LEADING_WORDS = re.compile(r"(?: (?:\*\*)?[^\W\d_]+(?:-[^\W\d_]+)*(?![\w'’])){1,4}")
_NEXT_WORD = re.compile(r"^((?:\*\*)? )([a-z]+)(?![\w-])")
_PLAIN_PLURAL = re.compile(r".+(?:[^aeisu]|[^hiosvx]e)s")  # not "cyclops", "pixies" or "knives"


def after_one(text: str) -> str:
    """Return " giant frog waits here" for " giant frogs wait here". A doubtful plural is left."""
    leading = _LEADING_WORDS.match(text)
    for found in re.finditer(r"[^\W\d_]+", leading[0] if leading else ""):
        word = found[0].lower()
        if ends_a_phrase(word):
            break
        if one := _singular(word):
            kept = found[0][0] + one[1:]
            return text[: found.start()] + kept + _NEXT_WORD.sub(_agreeing, text[found.end() :])
    return text


def _agreeing(next_word: re.Match[str]) -> str:
    return next_word[1] + verbs_after_one().get(next_word[2], next_word[2])


def _singular(word: str) -> str | None:
    if known := next((form for form in singulars(word)[1:] if form in srd_nouns()), None):
        return known
    return word[:-1] if _PLAIN_PLURAL.fullmatch(word) and not word.endswith("cyclops") else None
