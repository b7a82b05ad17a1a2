"""The manual is true: its commands run in the demo as printed, its links lead somewhere, and it is current.

Each page is played from top to bottom in a channel of its own, by a GM. The channel holds the party that
`READY` makes, unless the page's first command is /party create. Before each example, whatever the last one
left waiting is answered. `file:NAME` is the file docs/examples/NAME.

A comment on the page, which readers do not see, does what else the next example needs. It holds one or
more of these, parted by semicolons:

    <!-- demo: /travel push hours:9 -->   runs a command, and leaves its checks open
    <!-- demo: press import -->           presses a control, by its name in bot/cards/controls.py
    <!-- demo: as Mira -->                changes seat, to GM, Mira, Oskar, Tam or Wren
    <!-- demo: new party -->              starts again from `READY`, as the GM
    <!-- demo: new channel -->            starts again from an empty channel
"""

import re
from pathlib import Path

import pytest

from bot.delivery import errors
from bot.demo import stand_ins
from bot.demo.stage import GM, staged
from bot.demo.typed import Mistake, split
from bot.odds import study
from bot.reference import commands_page
from tests.tabletop import QUIET_SEED, no_picture

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = ROOT / "docs/examples"
# A comment, a line of a code block, or a code span. A path has a second slash or a dot in its first word.
COMMAND = r"/[a-z]+(?=[\s`])"
PRINTED = re.compile(
    rf"<!-- demo: (?P<needs>.*?) -->|^(?P<line>{COMMAND}[^\n]*)|`(?P<span>{COMMAND}[^`]*)`", re.M | re.S
)
READY = (
    (GM, "/party create"),
    ("Mira", "/party join name:Mira con:14 hp:40"),
    ("Oskar", "/party join name:Oskar con:14 hp:40"),
    (GM, "/travel route legs:road 200"),
)


class Reader:
    """Someone who does what a page says, and fails if Hardtack refuses."""

    def __init__(self, stage, refusals):
        self.stage, self.refusals, self.seat = stage, refusals, GM

    async def do(self, line):
        self.refusals.clear()
        match line.split():
            case ["new", what]:
                self.stage.open_channel("page")
                self.seat = GM
                for seat, command in READY if what == "party" else ():
                    await self.stage.run(seat, command)
            case ["as", seat]:
                self.seat = seat
            case ["press", control]:
                await self.stage.press(self.seat, control)
            case _:
                name = split(line, self.stage.commands(self.seat)).texts.get("file")
                answer = await self.stage.run(
                    self.seat, line, name and (name, (EXAMPLES / name).read_bytes())
                )
                assert answer.acknowledged, line
        assert not self.refusals, (
            f"{line}: {self.refusals[0]} (The top of {__file__} says how to prepare for it.)"
        )

    async def answer_what_waits(self):
        while (record := await self.stage.party()) and record.party.journey.waiting:
            await stand_ins.move(self.stage)


@pytest.fixture
async def reader(worker_in_process, monkeypatch, caplog):
    monkeypatch.setattr("bot.play.service.new_seed", lambda: QUIET_SEED)
    monkeypatch.setattr(study, "RUNS", study.FEWEST_RUNS)
    monkeypatch.setattr("cogs.pictures.route_strip", no_picture)
    refusals, explain = [], errors.explain
    monkeypatch.setattr(
        errors, "explain", lambda error, *rest: refusals.append(error) or explain(error, *rest)
    )
    async with staged() as stage:
        yield Reader(stage, refusals)
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


def printed(page):
    """Return a page's commands and comments in order, each with its kind."""
    found = PRINTED.finditer(page.read_text(encoding="utf-8"))
    return [(each.lastgroup, " ".join(each[each.lastgroup].split())) for each in found]


def only_names(kind, text):
    """A sentence may name a command, or leave a value to the reader, without giving an example."""
    return (kind == "span" and not re.search(r": ?[^\s…]", text)) or (kind != "needs" and "…" in text)


def examples(page):
    return [each for each in printed(page) if not only_names(*each)]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
async def test_every_example_runs_in_the_demo_as_printed(reader, page):
    await reader.do("new channel" if examples(page)[0][1].startswith("/party create") else "new party")
    prepared = False
    for kind, text in examples(page):
        if not prepared:
            await reader.answer_what_waits()
        prepared = kind == "needs"
        for line in text.split("; ") if prepared else [text]:
            await reader.do(line)


async def test_every_command_that_is_only_named_is_answered_or_asks_for_its_options(reader):
    await reader.do("new party")
    commands = reader.stage.commands(GM)
    groups = {f"/{name.split()[0]}" for name in commands if " " in name}
    named = {text for page in PAGES for kind, text in printed(page) if only_names(kind, text)} - groups
    assert len(named) > 15
    for name in sorted({split(text, commands).name for text in named}):
        try:
            assert (await reader.stage.run(GM, f"/{name}")).acknowledged
        except Mistake:
            assert any(option.get("required") for option in commands[name]["options"])


def test_the_examples_are_found():
    assert sum(kind != "needs" for page in PAGES for kind, _ in examples(page)) > 45


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(
            r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8")
        )
    ]
    assert sum(bool(anchor) for _, anchor in links) > 20
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links if anchor and anchor not in anchors(file)] == []


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == commands_page(), "run scripts/docs"
