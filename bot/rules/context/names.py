"""Finding the members that a text names: "Mira and the mules", "Mule 1-3", "kthar"."""

import re

from bot.rules.numbers import in_digits
from bot.rules.refusal import Doubt, Refusal
from bot.rules.state import Member
from bot.rules.words import LONGEST_NAME, listed, meant, near, require_short, singulars, vocabulary, words

_NUMBERED = re.compile(r"(.*?) ?(\d{1,3})(?: to (\d{1,3}))?")
_MOST_WORDS = 6  # of one name, in a list that has no commas


def means_all(who: str | None) -> bool:
    """Return whether a text means the whole party: all, everybody, the whole party, all of us."""
    kinds, said = vocabulary("members"), set(words(who or ""))
    return not said.isdisjoint(kinds["all"]) and said <= kinds["all"] | kinds["filler"]


def is_reserved(name: str) -> bool:
    """Return whether no member may have a name. Any other word for the whole party gives way to a member."""
    return name.strip().casefold() in ("all", "everyone")


def exactly(members: list[Member], who: str) -> list[Member]:
    typed = " ".join(who.split()).casefold()
    return [member for member in members if member.name.casefold() == typed]


def named(members: list[Member], who: str, everyone: list[Member] | None = None) -> list[Member]:
    """Return the members that a text names: a name or its start, "Mule" for every mule, or a list.

    "The animals" and "all but Mira" are taken from `everyone`, if that is fewer than all the members.
    """
    require_short(who, "A list of members")
    if exact := exactly(members, who):
        return exact
    names = _Names(members, members if everyone is None else everyone)
    wanted, unwanted = names.parted(who)
    if unwanted is None:
        return names.in_text(who)
    chosen = names.everyone if means_all(wanted) or not words(wanted) else names.in_text(wanted)
    left_out = {member.id for member in names.in_text(unwanted)}
    if chosen := [member for member in chosen if member.id not in left_out]:
        return chosen
    raise Refusal(f"{_quoted(who)} leaves nobody for you to choose.")


def _plain(text: str) -> str:
    return " ".join(words(text))


class _Names:
    def __init__(self, members: list[Member], everyone: list[Member]) -> None:
        self.members, self.everyone = members, everyone
        self.plain = {member.id: _plain(member.name) for member in members}
        self.whole: dict[str, list[Member]] = {}  # each name, and each stem such as "mule", without spaces
        self.by_word: dict[str, list[Member]] = {}
        for member in members:
            name = self.plain[member.id]
            for key in {name, re.sub(r" \d+$", "", name)} - {""}:
                self.whole.setdefault(key.replace(" ", ""), []).append(member)
            for word in set(name.split()):
                self.by_word.setdefault(word, []).append(member)
        self.stem = ""  # the last that had a number, for the 2 of "Mule 1, 2"

    def parted(self, typed: str) -> tuple[str, str | None]:
        """Return what comes before and after a word such as "except", unless it is part of a name."""
        phrases = sorted(vocabulary("members")["except"], key=len, reverse=True)
        for found in re.finditer(rf"\b(?:{'|'.join(phrases)})\b", typed, re.IGNORECASE):
            before, after = typed[: found.start()], typed[found.end() :]
            if found[0].casefold() not in self.by_word or means_all(before):
                return before, after
        return typed, None

    def in_text(self, typed: str) -> list[Member]:
        chosen = [member for part in typed.split(",") if part.strip() for member in self.in_list(part)]
        if not chosen:
            raise self.nobody(typed)
        return list({member.id: member for member in chosen}.values())

    def in_list(self, typed: str) -> list[Member]:
        if found := exactly(self.members, typed):
            self.stem = re.sub(r"^(?:(.*) \d+|.*)$", r"\1", self.plain[found[0].id])
            return found
        kinds, said = vocabulary("members"), words(typed)
        if kinds["and"].intersection(said) and (found := self._whole(" ".join(said))):
            return found
        if kinds["except"].intersection(said) - self.by_word.keys():
            raise Refusal("Name the members that you mean, with commas between them, or say all.")
        parts = re.split(rf"[;&+/\n]|\b(?:{'|'.join(kinds['and'])})\b", typed, flags=re.IGNORECASE)
        return [m for part in parts if part.strip() for m in exactly(self.members, part) or self._one(part)]

    def _one(self, typed: str) -> list[Member]:
        kinds = vocabulary("members")
        ranged = re.sub(rf"(?<=\d) ?(?:[-–—]|{'|'.join(kinds['to'])}) ?(?=\d)", " to ", typed.casefold())
        said = words(ranged)
        filler = kinds["filler"] | {"all"}
        bare = said[next((at for at, word in enumerate(said) if word not in filler), 0) :]
        for form in (_plain(typed), " ".join(bare)):
            if form and (found := self._numbered(form) or self._whole(form)):
                return found
        form = " ".join(bare)
        if of_kinds := {kind for kind, names in vocabulary("member_kinds").items() if form in names}:
            if found := [member for member in self.everyone if member.kind in of_kinds]:
                return found
            raise Refusal(f"There are no {form} for you to choose.")
        if found := self._numbered(in_digits(form)) or self._begun(form, typed):
            return found
        if misspelt := meant("".join(bare), self.whole):
            return misspelt
        if misspelt := meant("".join(bare), self.by_word):
            return self._only(misspelt, typed)
        if found := self._side_by_side(bare):
            return found
        raise self.nobody(typed)

    def _whole(self, said: str) -> list[Member]:
        return next((self.whole[form] for form in singulars(said.replace(" ", "")) if form in self.whole), [])

    def _numbered(self, said: str) -> list[Member]:
        """Return the members of "mule2", "mules 1 to 3", or of a bare number that follows such a name."""
        if len(said) > 2 * LONGEST_NAME or not (found := _NUMBERED.fullmatch(said)):
            return []
        numbers = range(int(found[2]), int(found[3] or found[2]) + 1)
        for stem in singulars((found[1] or self.stem).replace(" ", "")):
            if numbers and all(f"{stem}{number}" in self.whole for number in numbers):
                self.stem = stem
                return [member for number in numbers for member in self.whole[f"{stem}{number}"]]
        return []

    def _begun(self, said: str, typed: str) -> list[Member]:
        """Return the member with a word that starts so. A number must be whole: Mule 1 is not Mule 10."""
        start = f" {said} " if said[-1:].isdecimal() else f" {said}"
        return self._only([m for m in self.members if said and start in f" {self.plain[m.id]} "], typed)

    def _side_by_side(self, said: list[str]) -> list[Member]:
        """Return the members of "Mira Bob". Each is given by a whole name or a whole first name."""
        chosen, at = [], 0
        while at < len(said):
            for end in range(min(at + _MOST_WORDS, len(said)), at, -1):
                if found := self._whole(" ".join(said[at:end])) if said[end - 1] != "s" else []:
                    break
            else:
                found = [m for m in self.by_word.get(said[at], []) if self.plain[m.id].split()[0] == said[at]]
                if len(found) != 1 or said[at] in vocabulary("members")["title"]:
                    return []
            chosen += found
            at = end
        return chosen

    @staticmethod
    def _only(found: list[Member], typed: str) -> list[Member]:
        if len(found) > 1:
            names = [member.name for member in found]
            raise Doubt(
                f"{_quoted(typed)} could be {listed(names)}. Give the whole name.", typed, names, "who"
            )
        return found

    def nobody(self, typed: str) -> Doubt:
        close = [member for word in near(_plain(typed), self.by_word) for member in self.by_word[word]]
        return Doubt(
            f"Nobody in this party is called {_quoted(typed)}. "
            f"It has {listed([m.name for m in self.members]) or 'no members'}.",
            typed,
            [member.name for member in (*close, *self.everyone)],
            "who",
        )


def _quoted(typed: str) -> str:
    return f"“{typed.strip()[:LONGEST_NAME]}”"
