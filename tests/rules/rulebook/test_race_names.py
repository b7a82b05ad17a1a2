"""Reading a race takes bounded work, since an import reads a hundred on the event loop."""

from bot.rules.rulebook import races, rulebook
from bot.rules.rulebook.races import MOST_WORDS, RaceNames
from bot.rules.state import PartySettings


def test_a_text_of_very_many_words_is_searched_once_and_only_in_its_first_few(monkeypatch):
    tried = []
    monkeypatch.setattr(races, "singulars", lambda word: tried.append(word) or [word])
    names = RaceNames(rulebook(PartySettings()).tables.races)
    typed = "dwarf " + "\ufdfa" * 50  # each of these letters stands for four words
    assert names.read(typed).id == names.read(typed).id == "dwarf"
    assert MOST_WORDS < len(tried) < 2 * MOST_WORDS**2
