import pytest
import pytest_asyncio

from bot.demo.stage import GM, staged
from bot.demo.suggestions import suggest
from bot.demo.typed import Mistake, NeedsFile, command_lines, split, values

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def stage():
    async with staged() as stage:
        await stage.run(GM, "/party create")
        await stage.run(GM, "/party add name:Mule con:13 hp:11")
        yield stage


def read(stage, line, file=None):
    return values(split(line, stage.commands(GM)), {"Tam": "Tam's account"}, file)


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/survival damage amount:7", {"amount": 7}),
        ("/Survival\u00a0 DAMAGE Amount: 7  who: Mira and Bob ", {"amount": 7, "who": "Mira and Bob"}),
        ("/travel route legs:Day 1: road, hills: 12,5 km", {"legs": "Day 1: road, hills: 12,5 km"}),
        ("/travel route desert 60 to Qasr Well", {"legs": "desert 60 to Qasr Well"}),
        ("/travel schedule at:18:00 timezone:Europe/London", {"at": "18:00", "timezone": "Europe/London"}),
        ("/survival immerse temperature:−1 who:", {"temperature": -1}),
        ("/party edit away:false", {"away": False}),
        ("/party gm user:@tam", {"user": "Tam's account"}),
    ],
)
async def test_a_line_gives_the_options_that_discord_would_send(stage, line, options):
    assert read(stage, line) == options


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/travl advance", "Try /travel advance"),
        ("/weather", "/weather now"),
        ("/survival damage 7", "options are amount"),
        ("/survival damage who:Mule", "needs amount"),
        ("/survival damage amount:7.5", "whole number"),
        ("/party edit away:maybe", "True and False"),
    ],
)
async def test_a_mistake_is_named(stage, line, cause):
    with pytest.raises(Mistake, match=cause):
        read(stage, line)


async def test_a_file_is_asked_for_and_then_goes_to_its_option(stage):
    with pytest.raises(NeedsFile):
        read(stage, "/party import file:roster.csv")
    assert read(stage, "/party import", ("a.csv", b"a")) == {"file": ("a.csv", b"a")}


@pytest.mark.parametrize("pasted", ["/a x:1\n2\n/b", "```\n/a x:1\n2\n\n/b\n```", " `/a x:1\n2`\n`/b` "])
async def test_a_pasted_block_is_several_commands(pasted):
    assert command_lines(pasted) == ["/a x:1\n2", "/b"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/trav adv", "/travel advance "),
        ("/survival damage", "/survival damage "),
        ("/survival damage ", "/survival damage amount:"),
        ("/survival damage amount:7 who: m", "/survival damage amount:7 who: Mule "),
        ("/travel advance until:arr", "/travel advance until:arrival "),
        ("/party gm user:os", "/party gm user:@Oskar "),
        ("/survival damage amount:7", None),
        ("/nothing", None),
    ],
)
async def test_the_first_suggestion_carries_the_line_on(stage, line, first):
    assert next((each.line for each in await suggest(stage, GM, line)), None) == first
