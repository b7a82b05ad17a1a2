"""A night's encounter in a scheduled game, in a real process."""


async def test_it_holds_the_schedule_tells_the_gm_and_survives_a_kill(live):
    channel = await live.party("Kara", "Tam")
    preview = await live.do(channel, "encounter table", file=("beasts.txt", b"7 zombies"))
    await live.press(preview.message, "Add")
    await live.do(channel, "encounter checks", chance="100%", times="night")
    await live.do(channel, "travel advance", until="camp")
    await live.do(channel, "travel schedule", at="every 6h", timezone="UTC")
    before = len(live.world.history(channel))

    def stirrings():
        return [post for post in live.world.history(channel) if "Something stirs in the" in post.text]

    await live.tick(channel)
    await live.discord.until(stirrings)
    await live.bot.kill()
    await live.bot.start()
    await live.tick(channel)
    await live.ledger.until_quiet()
    assert await live.ledger.entries(channel, "held tick")

    (card,) = stirrings()
    assert "schedule waits" in card.text and live.notified(channel, before) == ["gm"]
    assert not any("zombie" in post.text for post in live.seen_by(channel, "Kara"))
    secret = await live.press(card, "Encounter (GM)")
    assert "!i madd zombie -n 7" in secret.text
    revealed = await live.press(secret.message, "Reveal")
    assert "7 zombies" in revealed.text
    assert "Day 2" in (await live.press(revealed.message, "Resume")).text
