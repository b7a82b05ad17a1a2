"""What people do at a table, by buttons alone."""

from tests.tabletop import see


async def players_roll(table, absent=(), channel=None):
    """Have each player who is pinged press Roll, until only the absent are left. Return the newest card."""
    while True:
        card = next(seen for seen in reversed(table.history(channel)) if seen.text)  # and not just a ping
        waiting = "".join(line for line in card.text.splitlines() if line.startswith("⏳"))
        names = [name for name in table.players if name in waiting and name not in absent]
        if "Roll" not in card.buttons or not names:
            return card
        await table.press(card, "Roll", by=names[0])


async def travel_until(table, text, most=12):
    """Have the GM keep the party moving until a card says `text`. Return it, and how many presses it took."""
    for presses in range(most):
        card = await players_roll(table)
        if text in card:
            return card, presses
        label = next(
            b
            for b in ("Spare them all", "Shelter", "Go on", "To next stop", *card.buttons)
            if b in card.buttons
        )
        await table.press(card, label)
    raise AssertionError(f"No card said {text!r}. The last was: {card}")


async def read_encounter(table, card):
    """Return the GM's private card of an encounter: the one that came with their order, or by its button."""
    sent = [seen for seen in map(see, table.result.followups) if seen.text.startswith("Encounter")]
    return sent[0] if sent else await table.press(card, "Encounter (GM)")
