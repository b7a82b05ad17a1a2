"""Reading a list of gear and traits as a character sheet has them: "Rope, Hempen (50 feet) and furs"."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from bot.rules.rulebook.loading import TAGS, standard_tables
from bot.rules.rulebook.row_names import names_of
from bot.rules.rulebook.schema.creatures import Tag
from bot.rules.words import look_up, meant, not_found, require_short, singulars, spellings, vocabulary, words

_SEPARATOR = re.compile(r"[,;&+/\n]|\band\b", re.IGNORECASE)
_MOST_PARTS = 3  # that the name of one thing can have: "Clothes, cold weather"


def read_tags(typed: str, tags: Mapping[str, Tag]) -> set[str]:
    """Return the ids of the gear and traits in a list, or refuse it and name the item that is unknown."""
    require_short(typed, "A list of gear")
    names = names_of(tags)
    more = vocabulary("gear_names")
    added = {id: names[id] for id in names if not any(id in standard_tables()[table] for table in TAGS)}
    known = spellings(more) | spellings(names) | spellings(added)  # house gear keeps the names that it has
    by_sense = _by_sense(more) | _by_sense(names)
    ends = [(0, 0), *(found.span() for found in _SEPARATOR.finditer(typed)), (len(typed), len(typed))]
    parts = [(start, end) for (_, start), (end, _) in pairwise(ends) if words(typed[start:end])]

    def item(text: str) -> str | None:
        return look_up(text, known) or by_sense.get(_sense(text)) or meant("".join(words(text)), known)

    found, at = set(), 0
    while at < len(parts):
        texts = [typed[parts[at][0] : end] for _, end in parts[at : at + _MOST_PARTS]]
        alone = [look_up(typed[start:end], known) for start, end in parts[at : at + _MOST_PARTS]]
        readings = [
            (length, id)
            for length, text in enumerate(texts, 1)
            if (id := item(text)) and set(alone[:length]) <= {id, None}  # it swallows nothing else
        ]
        if not readings:
            raise not_found(texts[0].strip(), names, "gear or trait")
        length, id = readings[-1]
        found.add(id)
        at += length
    return found


def _by_sense(names: Mapping[str, Iterable[str]]) -> dict[frozenset[str], str]:
    """Return the id of each sense that only one thing has."""
    ids: dict[frozenset[str], set[str]] = {}
    for id, others in names.items():
        for name in (*others, id):
            ids.setdefault(_sense(name), set()).add(id)
    return {sense: found.pop() for sense, found in ids.items() if sense and len(found) == 1}


def _sense(text: str) -> frozenset[str]:
    """Return the words that tell one thing from another, in any order and with synonyms made the same."""
    filler, synonyms = vocabulary("gear")["filler"], vocabulary("gear_synonyms")
    sense = set()
    for word in words(re.sub(r"(?<!\d)[1-9]\d*|['’]s\b", " ", text)):
        if word not in filler:
            forms = singulars(word)
            usual = (usual for usual, others in synonyms.items() if not others.isdisjoint(forms))
            sense.add(next(usual, word.removesuffix("s")))
    return frozenset(sense)
