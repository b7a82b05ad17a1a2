import discord
import pytest


async def test_a_new_party_can_be_set_up_with_buttons_and_forms(table):
    pointer = await table.do("travel advance")
    assert pointer.private and "no party in this channel" in pointer
    welcome = await table.press(pointer, "Start a party")
    form = await table.press(welcome, "Join", by="Mira")
    joined = await table.fill(form, by="Mira", name="Mira", con="14", hp="20 hp", race="Hill Dwarf")
    assert "20 hp, speed 20 ft" in joined and "7 days of food (7 lb) and full waterskins (4 gal)" in joined
    assert "Only a GM" in await table.press(welcome, "Set a route", by="Mira")
    routed = await table.fill(await table.press(welcome, "Set a route"), legs="desert 40 to Qasr Well")
    assert "lacks desert gear" in routed
    outfitted = await table.press(await table.press(routed, "Outfit"), "Desert gear")
    assert "lacks" not in outfitted
    assert "**4 miles**" in await table.press(outfitted, "Advance")


async def test_a_channel_holds_one_party(table):
    await table.party()
    await table.refused("party create", "already has a party", by="Mira")
    await table.refused("travel advance", "no living members")


async def test_each_channel_has_its_own_party_characters_and_gm(table):
    await table.party("Mira")
    other = table.guild.create_text_channel("sea")
    await table.do("party create", by="Oskar", channel=other)
    await table.do("party join", by="Mira", channel=other, name="Wren", con=10, hp=30)
    assert "**Wren** takes" in await table.do("survival damage", by="Mira", channel=other, amount=1)
    assert "**Mira** takes" in await table.do("survival damage", by="Mira", amount=1)
    refusal = await table.do("travel advance", channel=other)
    assert refusal.private and "Only a GM of this channel's party" in refusal
    assert not (await table.journey(other)).begun


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("travel advance", {}),
        ("travel push", {"hours": 1}),
        ("travel hustle", {"hours": 1}),
        ("travel camp", {}),
        ("travel terrain", {"terrain": "hills"}),
        ("travel route", {"legs": "road 5"}),
        ("travel hazard", {}),
        ("travel grant", {"bonus": 5}),
        ("travel undo", {}),
        ("travel schedule", {"at": "6pm", "timezone": "UTC"}),
        ("travel pause", {}),
        ("travel resume", {}),
        ("survival fall", {"feet": 10}),
        ("survival drown", {}),
        ("survival suffocate", {}),
        ("survival immerse", {"temperature": 40}),
        ("survival wait", {}),
        ("survival rescue", {}),
        ("survival condition", {"dead": True}),
        ("weather climate", {"climate": "arid"}),
        ("party add", {"name": "Mule", "con": 10, "hp": 9}),
        ("party settings", {"units": "metric"}),
        ("party gm", {}),
        ("party disband", {}),
    ],
)
async def test_a_players_order_is_refused(table, command, options):
    await table.party("Mira")
    await table.refused(command, "Only a GM", by="Mira", **options)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("=1+1", "=1+1"),
        ("<@1> [a](b)", "\\<@\u200b1\\> \\[a\\](b)"),
    ],
)
async def test_a_name_stays_text(table, name, shown):
    await table.do("party create", name=name)
    cards = [await table.do("party join", by="Mira", name=name, con=10, hp=30)]
    cards.append(await table.do("travel route", legs=f'road 90 to "{name}"'))
    cards.append(await table.do("travel push", hours=9))
    cards.append(await table.do("travel advance"))
    cards.append(await table.do("check", by="Mira"))
    cards += [await table.do(command) for command in ("party status", "survival supplies", "travel journal")]
    for card in cards:
        assert shown in card and not card.message.mention_everyone
        assert shown == name or name not in card.text.replace(shown, "")


async def test_names_are_unique_and_are_found_by_their_start_or_as_a_group(table):
    await table.party("Mira", "Mirko")
    await table.refused("party join", "already has a member", by="Tam", name="MIRA", con=10, hp=9)
    await table.refused("party join", "means the whole party", by="Tam", name="all", con=10, hp=9)
    await table.do("party add", name="Mule", con=12, hp=22, count=2)
    assert "Mule 3" in await table.do("party add", name="Mule", con=12, hp=22, count=2)
    await table.refused("party gear", "could be Mira and Mirko", who="mir", add="mask")
    await table.refused("party gear", "Nobody in this party", who="Zed", add="mask")
    await table.do("party gear", who="mules, mirk", add="mask")
    assert [m.name for m in (await table.journey()).members if not m.tags] == ["Mira"]


async def test_out_of_range_numbers_in_a_form_or_after_conversion_are_refused(table):
    await table.do("party create", units="metric")
    await table.refused(
        "party join", "Speed in feet must be from 5 to 300", name="A", con=10, hp=9, speed=200
    )
    form = await table.press(table.latest(), "Join")
    refusal = await table.fill(form, name="A", con="99", hp="9")
    assert refusal.private and "Con must be from 1 to 50, not 99" in refusal
    assert (await table.journey()).members == []


@pytest.mark.parametrize(
    ("race", "edition", "expected"),
    [
        ("Gnome, Rock", "3e", ("small", 20, ())),
        ("halfling", "5e", ("small", 25, ())),
        ("HELLION", "3e", ("medium", 30, ("hellion",))),
        ("Beastfolk", "3e", ("medium", 30, ())),
        ("aquatic Beastfolk", "3e", ("medium", 30, ("aquatic",))),
        ("Kenku", "5e", ("medium", 30, ())),
    ],
)
async def test_a_known_race_sets_size_speed_and_traits_and_any_other_is_plain(table, race, edition, expected):
    await table.do("party create", edition=edition)
    await table.do("party join", name="A", con=10, hp=9, race=race)
    member = await table.member("A")
    assert (member.size, member.speed, member.tags, member.race) == (*expected, race)


async def test_the_gm_adds_a_character_for_a_player_and_mounts_are_ridden_at_once(table):
    await table.party()
    await table.do("party add", name="Mira", con=14, hp=20, player=table.player("Mira"))
    assert "**Mira** is mounted" in await table.do(
        "party add", name="Star", con=14, hp=19, kind="mount", race="horse"
    )
    await table.do("party edit", by="Mira", current_hp=12, hp=25)
    assert "**Mira** 12/25 hp · rides Star" in await table.do("party status")


async def test_settings_are_shown_and_changed_by_topic(table):
    await table.party("Mira")
    card = await table.do(
        "party settings", falling="simple", period=2, set_out=20, deadline="12h", navigator="Mira"
    )
    assert "Rules: gritty, but simple falling" in card and "Deadline: 12 h" in card
    assert "Period: 2 h" in await table.do("party settings", by="Mira")
    assert "Day 1, 20:00 to 22:00" in await table.do("travel advance")


async def test_a_manager_takes_over_only_once_the_gm_has_left(table):
    await table.party()
    role = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    table.players["boss"] = table.guild.add_member(table.env.create_user("boss"), roles=[role])
    await table.refused("party gm", "once every GM has left", by="boss")
    await table.refused("party gm", "needs a GM", remove=True)
    table.guild.remove_member(table.gm)
    await table.refused("party gm", "Only a GM", by="Mira")
    await table.do("party gm", by="boss")
    assert (await table.record()).party.gms == [table.player("boss").id]


async def test_disbanding_is_confirmed_and_no_old_button_fits_the_next_party(table):
    await table.party("Mira")
    old = await table.do("travel advance")
    question = await table.refused("party disband", "for good")
    assert "has disbanded" in await table.press(question, "Disband")
    assert await table.document() is None
    await table.party("Mira")
    assert "out of date" in await table.press(old, "Advance")
    assert "out of date" in await table.press(question, "Disband")


async def test_autocomplete_offers_only_what_the_caller_may_choose(table):
    await table.party("Mira", "Oskar")

    async def offered(by, command, option, typed=""):
        return [
            c["value"] for c in await table.player(by).autocomplete(table.channel, command, option, typed)
        ]

    assert await offered("gm", "party edit", "who") == ["all", "Mira", "Oskar"]
    assert await offered("Mira", "party edit", "who") == ["Mira"]
    assert await offered("stranger", "party edit", "who") == []
    assert await offered("gm", "travel terrain", "terrain", "stream") == ["downstream", "upstream"]
    assert await offered("gm", "party gear", "add", "mask, clim") == ["mask, climbing gear"]
    assert await offered("gm", "party edit", "mount") == ["any", "none"]
    assert "Europe/London" in await offered("gm", "travel schedule", "timezone", "lond")
    assert len(await offered("gm", "party join", "race")) == 25


async def test_the_card_says_how_a_race_was_taken(table):
    await table.party("Mira")
    card = await table.do("party add", name="Ash", con=12, hp=9, race="Salamander")
    assert "“Salamander” is not a known race, so I assumed Medium size and a speed of 30 ft" in card
    assert "“hafling” is read as halfling" in await table.do("party edit", who="Ash", race="hafling")
    await table.refused("party edit", "Did you mean dwarf?", who="Ash", race="dworf")
