import pytest

from bot.cards import controls
from bot.cards.card import Option
from bot.cards.control import Control
from bot.cards.form import FileField, Form, MenuField, NumberField, TextField
from bot.delivery.forms import answers
from bot.rules.refusal import Refusal
from tests.tabletop import entered

OPTIONS = [Option("Day", "day"), Option("Night", "night", "After dark")]
LINES = TextField("lines", "Lines", most=4000)
COUNT = NumberField("count", "Count", required=False)
WHEN = MenuField("when", "When", options=OPTIONS, required=False)
FILE = FileField("file", "File", required=False)


@Control
def probe() -> None: ...


@pytest.fixture
def opening(table):
    """Return a way to open a form whose handler notes its answers and refuses them."""

    async def open_form(*fields, note=""):
        read = []

        async def ask(interaction):
            await table.bot.dispatcher.ask(interaction, Form("Probe", probe(), fields, note))

        async def take(interaction):
            given = answers(interaction)
            read.extend(given[field] for field in fields if field is not FILE)
            if file := given.file(FILE):
                read.append((file.filename, await file.read()))
            raise Refusal("No.")

        table.bot.dispatcher.handlers |= {"create": (controls.create, ask), "probe": (probe, take)}
        return await table.press(await table.do("party status"), "Start a party"), read

    return open_form


async def test_answers_are_read_with_their_types_and_come_back_after_a_refusal(table, opening):
    form, read = await opening(LINES, COUNT, WHEN)
    given = {"lines": "a\nb", "count": "twelve", "when": "night"}
    refusal = await table.fill(form, **given)
    assert read == ["a\nb", 12, "night"]
    assert entered(await table.press(refusal, "Back to the form")) == given


async def test_blank_fields_and_a_file_are_read(table, opening):
    form, read = await opening(COUNT, WHEN, FILE, note="Read **this**.")
    await table.fill(form, file=("t.csv", b"a,b"))
    assert read == [None, None, ("t.csv", b"a,b")]


async def test_a_corrected_form_takes_effect(table):
    form = await table.press(await table.do("party create"), "Join", by="Mira")
    refusal = await table.fill(form, by="Mira", name="Mira", con="+2", hp="20")
    form = await table.press(refusal, "Back to the form", by="Mira")
    assert not (await table.fill(form, by="Mira", con="14")).private
    assert (await table.member("Mira")).max_hp == 20


async def test_a_corrected_roll_is_shown_to_the_table(table):
    await table.party("Mira", "Oskar")
    await table.do("travel advance", hours=8)
    form = await table.press(await table.do("travel push", hours=1), "I rolled my own", by="Mira")
    form = await table.press(await table.fill(form, by="Mira", die0="x"), "Back to the form", by="Mira")
    card = await table.fill(form, by="Mira", die0="12")
    assert not card.private and "**12**" in card


async def test_a_form_refused_after_a_restart_quotes_what_was_typed(table):
    form = await table.press(await table.do("party create"), "Join")
    await table.restart()
    assert "Mira · 99 · 20" in await table.fill(form, name="Mira", con="99", hp="20")


async def test_a_refused_form_is_kept_for_an_hour(table):
    form = await table.press(await table.do("party create"), "Join")
    refusal = await table.fill(form, name="Mira", con="99", hp="20")
    await table.wait(hours=1)
    assert "no longer have that form" in await table.press(refusal, "Back to the form")
