"""What a card asks of people. Each kind of prompt has one renderer here."""

import re
from dataclasses import dataclass, field, replace
from functools import singledispatch

from bot.cards import controls
from bot.cards.card import Button, Style, escape
from bot.cards.journey.hauling import why_stuck
from bot.cards.phrases import bonus, cause_name, number
from bot.cards.words.narration import OpenCheck
from bot.play.record import PartyRecord
from bot.rules.context import Context
from bot.rules.forecast.hauling import impassable
from bot.rules.prompts import Check, Prompt, Ruling
from bot.rules.rulebook import rulebook
from bot.rules.survival.death import DeathRuling, death_rulings
from bot.rules.travel.carrying import CarryRuling
from bot.rules.travel.hazards import ShelterRuling
from bot.rules.travel.vehicles import VehicleRuling
from bot.rules.words import listed

RULINGS_ON_A_CARD = 8
_DEADLINE = "⏰ Rolled automatically <t:{}:R>"


@dataclass(slots=True)
class Asking:
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


def asking(record: PartyRecord, open_card: int) -> Asking:
    """Return the lines and buttons for what the clock is waiting for. An answer updates `open_card`."""
    journey = record.party.journey
    return render(journey.asked[0], record, open_card) if journey.waiting else Asking()


@singledispatch
def render(first: Prompt, record: PartyRecord, open_card: int) -> Asking:
    """Put the open prompts of one kind to people, given the first of them."""
    raise NotImplementedError(f"No renderer for {type(first).__name__}")


def choice_button(
    label: str,
    record: PartyRecord,
    open_card: int,
    ruling: Ruling,
    choice: str,
    style: Style,
    member: int = 0,
) -> Button:
    """Return a button that rules on one member, or with none, on every open ruling of that kind."""
    return Button(label, controls.ruling(record.versions.entry, open_card, ruling.tag, choice, member), style)


@render.register
def _checks(first: Check, record: PartyRecord, open_card: int) -> Asking:
    stamp, deadline = record.versions.entry, record.deadline
    buttons = [
        Button("Roll", controls.roll(stamp, open_card), "primary"),
        Button("I rolled my own", controls.own(stamp, open_card)),
        Button("Roll for the rest", controls.rest(stamp, open_card)),
    ]
    return Asking([_DEADLINE.format(deadline)] if deadline else [], buttons)


def with_deadline(text: str, deadline: int | None) -> str:
    """Return a card's text with its deadline, if it gives one, changed or taken out."""
    line = f"\n{_DEADLINE.format(deadline)}" if deadline else ""
    return re.sub("\n" + _DEADLINE.format(r"\d+"), line, text)


@render.register
def _deaths(first: DeathRuling, record: PartyRecord, open_card: int) -> Asking:
    journey, rules = record.party.journey, rulebook(record.party.settings)
    dying = [journey.member(ruling.member) for ruling in death_rulings(journey)]
    hp_shown = not rules.edition.heals_from_zero  # or else they are all at 0
    names = listed(
        [f"{escape(m.name)} ({number(m.hp)} hp)" if hp_shown else escape(m.name) for m in dying], 4
    )

    def choices(spare: str, dies: str, member: int = 0) -> list[Button]:
        return [
            choice_button(spare, record, open_card, first, "spare", "success", member),
            choice_button(dies, record, open_card, first, "dies", "danger", member),
        ]

    buttons = [
        each for m in dying[:RULINGS_ON_A_CARD] for each in choices(f"Spare {m.name}", f"{m.name} dies", m.id)
    ]
    line = f"☠️ **At death's door: {names}.** The GM decides who dies. The spared are stable at 0 hp."
    if len(dying) == 1:
        return Asking([line], buttons)
    singly = [replace(button, more=True) for button in buttons]
    return Asking(
        [f"{line} Use More… to decide one by one."], choices("Spare them all", "They all die") + singly
    )


@render.register
def _shelter(first: ShelterRuling, record: PartyRecord, open_card: int) -> Asking:
    weather = escape(cause_name(first.effect.cause).lower())
    return Asking(
        [f"**GM:** press on and risk harm from the {weather}, or shelter and lose those hours?"],
        [
            choice_button("Shelter", record, open_card, first, "shelter", "primary"),
            choice_button("Press on", record, open_card, first, "press-on", "secondary"),
        ],
    )


@render.register
def _carrying(first: CarryRuling, record: PartyRecord, open_card: int) -> Asking:
    names = escape(listed([member.name for member in record.context().marchers.stranded], 4))
    return Asking(
        [f"**Nobody can carry {names}.** The GM chooses: wait until morning, or leave them behind?"],
        [
            choice_button("Wait", record, open_card, first, "wait", "primary"),
            choice_button("Leave them", record, open_card, first, "leave", "danger"),
        ],
    )


@render.register
def _vehicles(first: VehicleRuling, record: PartyRecord, open_card: int) -> Asking:
    ctx = record.context()
    why = " ".join(why_stuck(ctx, caution) for caution in impassable(ctx))
    return Asking(
        [f"**{escape(why)}** The GM chooses: halt, or go on with only what can be carried?"],
        [
            choice_button("Halt", record, open_card, first, "halt", "primary"),
            choice_button("Leave it and go on", record, open_card, first, "leave", "danger"),
        ],
    )


def open_checks(ctx: Context) -> list[OpenCheck]:
    """Return each open check, and its member's name with anything that the GM granted."""
    found = []
    for check in ctx.journey.checks:
        name = escape(ctx.living.by_id[check.member].name)
        grants = ", ".join(
            filter(None, (f"{bonus(check.bonus)} from the GM" if check.bonus else "", check.edge))
        )
        found.append((check, f"{name} ({grants})" if grants else name))
    return found


def needed_users(record: PartyRecord, ctx: Context) -> list[int]:
    """Return who must act. A GM who has just acted needs no call to make a ruling."""
    party = record.party
    asked = [user for prompt in party.journey.asked for user in prompt.answered_by(party)]
    if ctx.user in party.gms and not party.journey.checks:
        return [user for user in dict.fromkeys(asked) if user not in party.gms]
    return list(dict.fromkeys(asked)) if party.journey.prompts else party.gms
