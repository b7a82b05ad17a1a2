"""The costliest files are read or refused with their cause, and never run into the worker's own limits."""

from functools import cache
from pathlib import Path

import pytest

from benchmarks.uploads.party_files import party_files
from bot.files.upload import read_upload
from bot.rules.refusal import Refusal
from bot.rules.words import find, words
from bot.workers import Asker, JobLimits, Worker, Workers

SAVED = Path(__file__).parents[1] / "fixtures" / "format-1.json"
READ = "name='Tam'"
OUTCOMES = {
    READ: "ligatures.csv most-formatting.xlsx long-tags.xlsx cells.xlsx last-row.xlsx accents.json"
    " classes.json formulas.json labels.json idle-effects.json modifiers.json auras.json"
    " restrictions.json copied-effects.json",
    "1 to 60 characters": "accents.toml",
    "no key called": "many-accents.toml party-keys.json",
    "nested": "dotted-key.toml dotted-keys.toml deep.json",
    "over 20,000 values": "unknown-keys.toml numbers.toml",
    "this key is needed": "new-rows.toml party-fewer-members.json",
    "at most 100.": "digits.toml",
    "expected dice": "spaces.toml party-house-text.json",
    "Did you mean": "near-misses.toml",
    "far too long": "one-cell.csv",
    "500,000 cells": "one-row.csv",
    "nobody under it": "blank-lines.csv totals.csv",
    "characters in its cells": "accents.csv accents.xlsx",
    "unpacks to far more": "zip-bomb.xlsx attributes.xlsx",
    "far longer": "huge-tag.xlsx huge-comment.xlsx line-breaks.xlsx",
    "far more formatting": "nesting.xlsx ranges.xlsx views.xlsx styles.xlsx fonts.xlsx"
    " names.xlsx rich-text.xlsx",
    "is damaged": "namespace.xlsx one-tab-many-times.xlsx",
    "lists and objects": "wide.json",
    "no character in": "strings.json keys.json digits.json decimals.json",
    "over 5,000 entries": "items.json",
    "over 2,000 changes": "effects.json",
    "largest party": "party-members.json party-house-keys.json",
    "no ordeal called": "party-near-misses.json",
}
EXPECTED = {name: outcome for outcome, names in OUTCOMES.items() for name in names.split()}


@cache
def files():
    return party_files(SAVED.read_bytes())


@pytest.fixture(scope="module")
def workers():
    workers = Workers()
    yield workers
    workers.stop()
    files.cache_clear()


def test_every_costly_file_has_an_expected_outcome():
    assert files().keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
async def test_a_costly_file_is_read_or_refused_with_its_cause(workers, name):
    try:
        outcome = repr(await workers.files.run(Asker(1, 1), read_upload, name, files()[name]))
    except Refusal as refusal:
        outcome = str(refusal)
    assert EXPECTED[name] in outcome


async def test_stacked_accents_and_names_that_are_nearly_alike_are_matched_cheaply():
    worker, asker = Worker(limits=JobLimits(seconds=1)), Asker(1, 1)
    names = {f"{'ab' * 27}{number}": () for number in range(3000)}
    try:
        assert await worker.run(asker, words, "Zoe" + "\u0301" * 50_000 + "\u0316" * 50_000) == ["zoe"]
        with pytest.raises(Refusal, match="Did you mean"):
            await worker.run(asker, find, "aab" * 18, names, "terrain")
    finally:
        worker.stop()
