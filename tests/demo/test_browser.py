"""The demo, played in a real browser: by touch on a phone, and by keyboard on a desktop."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
import pytest_asyncio
from discord import ui
from playwright.async_api import expect

from bot.demo import story
from bot.demo.camera import chromium
from bot.demo.opening import play_opening
from bot.demo.server import serve
from bot.demo.stage import GM, staged
from bot.odds import study
from tests.demo.browsing import SCREENS, eventually, needs_chromium, visiting
from tests.tabletop import QUIET_SEED

pytestmark = [needs_chromium, pytest.mark.asyncio(loop_scope="module")]
on_each_screen = pytest.mark.parametrize("screen", SCREENS)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def demo():
    async with chromium() as browser, staged() as stage:
        await play_opening(stage)
        async with serve(stage) as url:
            yield stage, browser, url


@pytest.fixture
def stage(demo):
    return demo[0]


@pytest.fixture
def screen():
    return "phone"


@pytest_asyncio.fixture(loop_scope="module")
async def visitor(demo, screen, caplog):
    _, browser, url = demo
    async with visiting(browser, url, screen) as visitor:
        if not await visitor.dialog.count():
            await visitor.use("#start-over")
        yield visitor
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


async def begin(visitor, way):
    await visitor.use(f"#begin-{way}")
    await expect(visitor.dialog).to_have_count(0)


@on_each_screen
async def test_the_story_is_played_to_its_end_by_doing_what_each_step_says(visitor, stage, monkeypatch):
    monkeypatch.setattr(study, "RUNS", study.FEWEST_RUNS)
    page = visitor.page
    await visitor.check()
    await begin(visitor, "story")
    await expect(page.locator("#seats")).to_have_value(story.VISITOR)
    for step in story.STEPS:
        await expect(visitor.guide).to_have_text(step.title)
        await expect(page.locator(".thinking")).to_have_count(0)
        await visitor.check()
        before = await page.locator("#messages").inner_text()
        match step.move and step.move.kind:
            case "press":
                await expect(visitor.newest.locator(".pointed")).to_have_count(1)
                await visitor.press(step.move.what)
            case "type":
                await visitor.send(await page.locator("#guide .line").inner_text())
            case None:
                break
            case _:
                await visitor.use("#follow")
        if step.move.kind != "sit":
            await expect(page.locator("#messages")).not_to_have_text(before, use_inner_text=True)

    rolled = next(card for card in stage.cards() if "forced march" in card.embeds[0].title)
    assert [file.filename for file in rolled.attachments] == ["map.png"]
    ticked, record = stage.cards()[-1], await stage.record()
    assert ticked.interaction_metadata is None, "the last card is a tick's"
    await expect(page.locator(f'[data-message="{ticked.id}"] .picture img')).to_have_count(1)
    await expect(visitor.newest).to_contain_text(record.party.journey.encounter.drawn.text)
    await expect(visitor.newest).to_contain_text("Only you can see this")
    tick = datetime.fromtimestamp(record.next_tick, ZoneInfo("America/New_York"))
    assert (tick.hour, tick.minute) == (18, 0)
    await expect(visitor.newest.locator("header")).to_contain_text(re.compile(r"6:0\d\sPM"))
    assert await page.locator(".picture img").last.evaluate("image => image.naturalWidth") > 0
    await visitor.use("#leave")
    await expect(page.locator("#leave")).to_have_count(0)


@on_each_screen
async def test_a_gm_goes_from_an_empty_channel_to_an_arrival(visitor, stage):
    await begin(visitor, "empty")
    await visitor.check()
    await visitor.send("/party create")
    await visitor.check()

    await visitor.sit("Tam")
    await visitor.press("join")
    await visitor.check()
    for field, text in {"name": "Tam", "con": "14", "hp": "40"}.items():
        await visitor.dialog.locator(f"[name={field}]").fill(text)
    await visitor.use(visitor.dialog.get_by_role("button", name="Submit"))
    await expect(visitor.newest).to_contain_text("Tam")
    await visitor.check()

    await visitor.send("/travel advance")
    await expect(visitor.newest).to_contain_text("Only you can see this")
    await expect(visitor.page.locator("#notice")).to_be_empty()
    await visitor.check()
    assert not (await stage.record()).party.journey.begun
    await visitor.use("#follow")
    await expect(visitor.page.locator("#seats")).to_have_value(GM)
    await expect(visitor.page.locator(".private")).to_have_count(0)

    await stage.fix_dice(QUIET_SEED)
    await visitor.send("/travel route legs:road 30 to Ashford")
    for _ in range(2):
        await visitor.check()
        await visitor.press("advance")
    await visitor.send("/travel push hours:1")
    await expect(visitor.guide).to_have_text("Their roll")
    await visitor.sit("Tam")
    await visitor.check()
    await visitor.press("roll")
    await expect(visitor.guide).to_have_text("The GM's move")
    await visitor.check()
    await visitor.sit(GM)
    await visitor.press("onward")
    await visitor.check()
    assert (await stage.record()).party.journey.route.finished


@on_each_screen
async def test_suggestions_lead_from_a_slash_to_a_whole_command(visitor, stage):
    await begin(visitor, "empty")
    await visitor.send("/party create\n/party add name:Mule con:13 hp:11")
    for typed, label in (("/dam", "/survival damage"), ("am", "amount:"), ("7 w", "who:"), ("mu", "Mule")):
        await visitor.line.press_sequentially(typed)
        suggestions = visitor.page.locator("#suggestions")
        await expect(suggestions).to_have_attribute("data-line", await visitor.line.input_value())
        first = suggestions.get_by_role("option").first
        await expect(first).to_contain_text(label)
        await expect(first).to_be_in_viewport(ratio=1)
        await (first.tap() if visitor.screen == "phone" else visitor.line.press("Tab"))
    await expect(visitor.line).to_have_value("/survival damage amount:7 who:Mule ")
    await visitor.line.press("Enter")
    await expect(visitor.line).to_have_value("")
    assert (await stage.record()).party.journey.members[0].hp == 4

    await visitor.send("/survival damage amount:lots")
    await expect(visitor.page.locator("#notice")).to_contain_text("whole number")
    await expect(visitor.line).to_have_value("/survival damage amount:lots")
    await visitor.check()


async def test_a_file_is_downloaded_and_then_given_to_a_command(visitor, stage, tmp_path):
    await begin(visitor, "empty")
    await visitor.send("/party create\n/party add name:Mule con:13 hp:11\n/party export what:roster")
    async with visitor.page.expect_download() as download:
        await visitor.newest.locator(".file").tap()
    saved = (await (await download.value).path()).read_bytes()
    (tmp_path / "more.csv").write_bytes(saved.replace(b"Mule", b"Pony"))
    async with visitor.page.expect_file_chooser() as chooser:
        await visitor.send("/party import")
    await (await chooser.value).set_files(tmp_path / "more.csv")
    await expect(visitor.newest).to_contain_text("Pony")
    await visitor.press("import")
    await eventually(lambda: has_member(stage, "Pony"))


async def has_member(stage, name):
    return name in [member.name for member in (await stage.record()).party.journey.members]


def options(kind, *names):
    return [kind(label=name.title(), value=name) for name in names]


@on_each_screen
async def test_every_kind_of_menu_and_field_reaches_the_bot(visitor, stage, monkeypatch, tmp_path):
    form = ui.Modal(title="All kinds", custom_id="form")
    for label, field in {
        "Story": ui.TextInput(custom_id="story", style=discord.TextStyle.paragraph, default="Once"),
        "Pace": ui.Select(custom_id="pace", options=options(discord.SelectOption, "slow", "fast")),
        "Gear": ui.CheckboxGroup(
            custom_id="gear", options=options(discord.CheckboxGroupOption, "rope", "tent")
        ),
        "Secret": ui.Checkbox(custom_id="secret"),
        "Map": ui.FileUpload(custom_id="map"),
    }.items():
        form.add_item(ui.Label(text=label, component=field))
    menus = ui.View()
    menus.add_item(ui.Select(custom_id="many", max_values=2, options=options(discord.SelectOption, *"abc")))
    menus.add_item(ui.UserSelect(custom_id="user"))
    heard = []

    async def answer(interaction):
        heard.append(interaction.data)
        opens = interaction.data["custom_id"] == "user"
        await (interaction.response.send_modal(form) if opens else interaction.response.defer())

    monkeypatch.setattr(stage.bot.dispatcher, "route", answer)
    form.stop()
    menus.stop()
    await begin(visitor, "empty")
    await stage.bot.get_partial_messageable(stage.channel.id).send("Choose", view=menus)
    dialog = visitor.dialog

    await visitor.use('[data-id="many"]')
    for value in "ac":
        await visitor.use(dialog.locator(f"[value={value}]"))
    await visitor.check()
    await visitor.use(dialog.get_by_role("button", name="Select"))
    await visitor.use('[data-id="user"]')
    await visitor.use(dialog.get_by_role("button", name="Wren"))
    assert [each["values"] for each in heard] == [["a", "c"], [str(stage.people["Wren"].id)]]

    (tmp_path / "map.txt").write_text("0101 forest")
    await dialog.get_by_label("Map").set_input_files(tmp_path / "map.txt")
    await visitor.use(dialog.get_by_label("Tent"))
    await visitor.use(dialog.get_by_label("Secret"))
    await visitor.use(dialog.get_by_role("button", name="Submit"))
    await expect(dialog.get_by_role("alert")).to_contain_text("Pace")
    await visitor.use('[data-id="pace"]')
    await visitor.use(dialog.get_by_role("button", name="Fast"))
    await visitor.check()
    await visitor.use(dialog.get_by_role("button", name="Submit"))
    await expect(dialog).to_have_count(0)
    *given, (file,) = [
        (field := row["component"]).get("values", field.get("value")) for row in heard[-1]["components"]
    ]
    assert given == ["Once", ["fast"], ["tent"], True]
    assert heard[-1]["resolved"]["attachments"][file]["size"] == len("0101 forest")


@pytest.mark.parametrize("screen", ["desktop"])
async def test_a_press_is_not_lost_when_its_card_is_edited_meanwhile(visitor, stage):
    await begin(visitor, "empty")
    await visitor.send("/party create")
    await visitor.newest.locator('[data-id="join"]').focus()
    await visitor.page.keyboard.down("Space")
    card = stage.bot.get_partial_messageable(stage.channel.id).get_partial_message(stage.cards()[-1].id)
    await card.edit(embed=discord.Embed(description="Now with its picture"))
    await expect(visitor.newest.locator(".embed")).to_have_text(["Now with its picture"])
    await visitor.page.keyboard.up("Space")
    await expect(visitor.dialog).to_contain_text("Join the party")


MARKDOWN = {
    "**a *b*** __c__ ~~d~~": "<strong>a <em>b</em></strong> <u>c</u> <s>d</s>",
    r"\*\*a\*\* snake_case_name 2 * 3 * 4": "**a** snake_case_name 2 * 3 * 4",
    "`**a**`\nb": "<code>**a**</code>\nb",
    "-# small\n> said": '<div class="subtext">small</div><blockquote>said</blockquote>',
    "- one\n- two": "<ul><li>one</li><li>two</li></ul>",
    "<t:1767225600:t>": '<time data-seconds="1767225600" data-style="t">7:00 PM</time>',
    "<img src=x onerror=alert(1)>": "&lt;img src=x onerror=alert(1)&gt;",
    "[a](javascript:alert(1))": "[a](javascript:alert(1))",
}


async def test_text_is_drawn_as_discord_draws_it_and_never_as_html(visitor, stage):
    await begin(visitor, "empty")
    for count, (typed, drawn) in enumerate(MARKDOWN.items(), 1):
        await stage.people[GM].send(stage.channel, typed)
        await expect(visitor.page.locator(".message")).to_have_count(count)
        html = await visitor.newest.locator(".text").inner_html()
        assert html.replace("\u202f", " ") == drawn

    mention = f"<@{stage.people['Tam'].id}>"
    embed = discord.Embed(description=f"{mention} </party join:1>")
    await stage.bot.get_partial_messageable(stage.channel.id).send(mention, embed=embed)
    # In an embed, Discord may show the raw id, and the page is no kinder.
    await expect(visitor.newest.locator(".mention")).to_have_text(["@Tam", mention, "/party join"])
    await visitor.use('[data-command="party join"]')
    await expect(visitor.line).to_have_value("/party join ")
    await expect(visitor.page.get_by_role("option", name="con:")).to_be_visible()
