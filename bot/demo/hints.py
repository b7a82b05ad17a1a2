"""What to try next outside the story, going by how the channel's party stands."""

from bot.cards import controls
from bot.demo import stand_ins
from bot.demo.stage import GM, Stage
from bot.demo.steps import Move, Step
from bot.rules.travel.courses.votes import needs_a_course
from bot.rules.words import listed

FREE_PLAY = (
    "Use the newest card's buttons, or type **/** for every command. Try </travel hazard:0>, "
    "</travel schedule:0> or </help:0>."
)


async def hint(stage: Stage, seat: str) -> Step:
    """Return a step for whoever is in this seat."""
    record = await stage.party()
    if record is None:
        return Step(
            "Start a party", "Whoever starts the party in a channel is its GM.", Move("type", "/party create")
        )
    journey = record.party.journey
    if not journey.members:
        words = "Press **Join** to make a character of your own, or have the four players bring theirs."
        return Step("Gather the party", words, Move("others-join"))
    rollers = await stand_ins.waiting_for(stage)
    if seat in rollers:
        return Step(
            "Your roll", "The clock waits for you. Press **Roll**.", Move("press", controls.roll.name)
        )
    if rollers:
        words = f"The clock waits for {listed(rollers, 4)}. Take a seat to roll, or let them."
        return Step("Their roll", words, Move("others-roll"))
    if stage.people[seat].id not in record.party.gms:
        gm = next((stage.names[user] for user in record.party.gms if user in stage.names), GM)
        words = "Only a GM moves the party on. As a player, try </party status:0> or </survival forage:0>."
        return Step("The GM's move", words, Move("sit", gm))
    if needs_a_course(record.context()):
        return Step("Choose the way", "Choose a direction on the card, or set a course with </travel go:0>.")
    if not journey.begun:
        words = "Set a route if you like, and then press **Advance**. For a hexcrawl, try </map create:0>."
        return Step("Set out", words, Move("press", controls.advance.name))
    return Step("Your move", FREE_PLAY)
