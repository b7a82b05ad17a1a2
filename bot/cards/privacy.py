"""The cards of /privacy, and the unposted cards that an erasure draws again."""

from itertools import accumulate

from bot.cards import controls
from bot.cards.card import Button, Card, escape
from bot.cards.journey.travel import present, present_briefly
from bot.play.entries import CardContent
from bot.play.privacy import Holding, Soundness
from bot.rules.events.journey import EnvironmentRolled, TimePassed
from bot.rules.words import counted, listed

TITLE = "Your data"
CHANNELS_NAMED = 20
ROOM_FOR_PARTIES = 3000


def _roles(part: Holding) -> str:
    roles = []
    if part.condition != "sound":
        roles.append("a damaged party" if part.condition == "damaged" else "a party from a newer version")
    if part.gm:
        roles.append("GM")
    if part.characters:
        roles.append(f"plays {escape(listed(part.characters))}")
    if part.stands_in_for:
        roles.append(f"stands in for {part.stands_in_for}")
    if part.notes:
        roles.append(f"{counted(len(part.notes), 'note')} (in the file)")
    return ", ".join([*roles, f"{counted(part.actions, 'action')} in the journal"])


def holdings(held: list[Holding]) -> Card:
    if not held:
        return Card(TITLE, "I hold nothing about you.")
    lines = [f"<#{part.channel}>: {_roles(part)}" for part in held]
    shown = sum(length <= ROOM_FOR_PARTIES for length in accumulate(map(len, lines)))
    first = "\n".join(lines[:shown])
    more = f"\n… and {len(held) - shown} more parties" if shown < len(held) else ""
    text = (
        "I hold your Discord id and name, your notes, your characters and what they did, in these parties:\n"
        f"{first}{more}\n"
        "Erasing removes all of that, from the journals and the undo history too. It cannot be undone. "
        "Messages already posted in Discord stay there. "
        "A party left with no GM can be taken over with `/party gm` by someone who has Manage Server."
    )
    return Card(TITLE, text, [Button("Erase my data", controls.erase(), "danger")])


def _channels(found: dict[int, Soundness], condition: Soundness) -> str:
    return listed([f"<#{channel}>" for channel in found if found[channel] == condition], CHANNELS_NAMED)


def erased(found: dict[int, Soundness]) -> Card:
    done = sum(condition != "newer" for condition in found.values())
    lines = [f"Erased, from {counted(done, 'party', 'parties')}."]
    if damaged := _channels(found, "damaged"):
        lines.append(
            f"⚠️ The party in {damaged} is damaged. I erased your id, and every name that I could "
            "trace to you. `/party disband` there erases all the rest."
        )
    if newer := _channels(found, "newer"):
        lines.append(
            f"⚠️ I could not erase you from {newer}, which a newer version of Hardtack saved. "
            "Ask this bot's host to upgrade, and then try again."
        )
    if not (damaged or newer):
        lines.append("I hold nothing about you now.")
    return Card(TITLE, "\n".join(lines))


def redraw(content: CardContent) -> str:
    """Draw an unposted card from its events. An earlier one must not be headed with the present time."""
    tells_of_time = any(isinstance(event, TimePassed | EnvironmentRolled) for event in content.events)
    if content.closed and not tells_of_time:
        return present_briefly(content)
    return present(content)
