"""Short phrases that many cards share. They are plain text, to be escaped where they are used."""

from bot.cards.card import escape, escape_but_commands
from bot.rules.clock import DAY, HOUR, YEAR, how_long
from bot.rules.events import Event
from bot.rules.facts import Cause, Effect
from bot.rules.rulebook import Rulebook
from bot.rules.rulebook.loading import tables_with
from bot.rules.state import Ground, Member
from bot.rules.units import Units
from bot.rules.words import counted

# The causes that no table names, by their threat.
_CAUSES = {"hunt": "Hunting", "gather": "Gathering", "water": "Finding water", "capsize": "Storm"}


def days(seconds: float) -> str:
    """Return a rough length of time: hours up to a day, then days."""
    if seconds < DAY:
        return how_long(max(1, round(seconds / HOUR)) * HOUR)
    if seconds > YEAR * DAY:
        return "over a year"
    return counted(round(seconds / DAY, 1 if seconds < 10 * DAY else 0), "day")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def bonus(amount: int) -> str:
    """Return "+2" or "−2"."""
    return f"{amount:+}".replace("-", "−")


def speed_words(share: float) -> str:
    return "half speed" if share == 0.5 else f"{share:.0%} speed"


def hit_points(member: Member, rules: Rulebook) -> str:
    """Return "12/30 hp". In an edition whose hit points stop at 0, the damage beyond is told apart."""
    if member.hp < 0 and rules.edition.heals_from_zero:
        return f"0/{member.max_hp} hp ({-member.hp} damage past 0)"
    return f"{member.hp}/{member.max_hp} hp".replace("-", "−")


def terrain_name(terrain: str, road: bool) -> str:
    return f"{terrain} road" if road else terrain


def ground_name(ground: Ground, rules: Rulebook) -> str:
    return terrain_name(rules.tables.terrains[ground.terrain].name, ground.road)


def cause_name(cause: Cause) -> str:
    return cause.name or _CAUSES.get(cause.threat) or cause.threat.replace("-", " ").capitalize()


def effect_name(effect: Effect) -> str:
    return "Off course" if effect.cause == Cause("navigation") else cause_name(effect.cause)


def weather_words(temperature: int, rank: str, sky: str, wind: str, units: Units) -> str:
    return " · ".join(filter(None, (f"{units.temperature.show(temperature)}, {rank}", sky, wind)))


def told(sentence: str, event: Event) -> str:
    """Return an event's words as Markdown. Any text of a user's that is in them came from the event."""
    return escape_but_commands(sentence, repr(event)) if "/" in sentence else escape(sentence)


def thanks_to(guard: str) -> str:
    """Gear is named by a noun, but most standard traits are not: "cold-resistant", "needs no air"."""
    is_trait = any(trait.name == guard for trait in tables_with("").traits.values())
    return f"({guard})" if is_trait else f"by {guard}"
