"""The risk of foraging, shown before the roll."""

from bot.cards.card import Button, Card, escape
from bot.cards.narration import signed
from bot.play.game import Game
from bot.rules import checks, foraging
from bot.rules.foraging import NAMES, Method
from bot.rules.orders.survival import Forage
from bot.rules.refusal import Refusal
from bot.rules.roster import played_by
from bot.rules.run import Run
from bot.rules.words import LONGEST_NAME, listed

LABELS = {"hunt": "Hunt", "gather": "Gather", "water": "Find water"}


def risks(game: Game, run: Run, method: Method | None = None, who: str | None = None) -> Card:
    """Return the odds and stakes of one method, or of each that is open, with a button to commit."""
    own = [member for member in played_by(game.party, run.user) if not member.is_animal]
    if who is None and (len(own) > 1 or (run.by_gm and not own)):
        who = "all"
    if who and len(who) > LONGEST_NAME:  # it has to fit in a button's id
        raise Refusal("That list is too long. Name fewer foragers at a time, or use all.")
    rule, units = run.rules.tables.foraging, run.settings.units
    card, lines, refusals = Card("Foraging", ""), [], []
    for way in [method] if method else list(NAMES):
        try:
            members = Forage(way, who).foragers(run)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        check = foraging.check_for(run, members[0], way)
        gain = (
            f"{rule.water} × {units.water.show(1)} of water"
            if way == "water"
            else f"{rule.food} days of food for one"
        )
        lines.append(f"**{NAMES[way]}:** {escape(check.title.partition(': ')[2])}. Success brings {gain}.")
        rolls = [
            f"{m.name} rolls d20 {signed(sum(n for _, n in checks.terms(run, m, check)[0]))}" for m in members
        ]
        lines.append(escape(listed(rolls)))
        if way != "water" and (frail := [m.name for m in members if foraging.could_drop(run, m)]):
            lines.append(f"⚠️ One failure could drop {escape(listed(frail))}.")
        card.buttons.append(
            Button(
                "Roll" if method else LABELS[way], f"foraging:{game.marks.entry}:{way}:{who or ''}", "primary"
            )
        )
    if not card.buttons:
        raise refusals[0]
    card.text = "\n".join([*lines, "The party then travels one period at half speed."])
    return card
