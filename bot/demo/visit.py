"""A visitor at the table: their seat, their place in the story, and all that they can do.

Nobody else moves unless the visitor asks. simcord takes one action at a time, so callers take turns.
"""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import discord
import simcord

from bot.cards.control import name_in
from bot.demo import opening, stand_ins, story
from bot.demo.hints import hint
from bot.demo.simulator import STEP_SECONDS, Json, history_json
from bot.demo.stage import GM, Stage
from bot.demo.steps import Move, Step
from bot.demo.typed import Mistake, Upload, command_lines, split, values

MESSAGES_SHOWN = 100
TICK_SECONDS = 3  # how long a jump waits for the tick's card. A schedule that is held posts none
EMPTY_CHANNEL = "new-party"

Answer = simcord.InteractionResult | None


class Visit:
    """Begins at the story's first step, on a stage where the opening has been played."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.seat = story.VISITOR
        self._step: int | None = 0  # None outside the story
        self._welcomed = False
        self._form: Answer = None

    async def view(self) -> Json:
        """Return all that the page shows."""
        stage, me = self.stage, self.stage.people[self.seat].id
        record, titles = await stage.party(), [step.title for step in story.STEPS]
        return {
            "welcomed": self._welcomed,
            "me": str(me),
            "seat": self.seat,
            "people": [{"id": str(id), "name": name} for id, name in stage.names.items()],
            "channel": stage.channel.name,
            "channels": list(stage.channels),
            "messages": history_json(stage.env, stage.channel.id, me, MESSAGES_SHOWN),
            "tick": record and record.next_tick,
            "step": asdict(await self._guide()),
            "story": None if self._step is None else {"at": self._step, "titles": titles},
        }

    async def _guide(self) -> Step:
        if self._step is None:
            return await hint(self.stage, self.seat)
        step = story.STEPS[self._step]
        seats = [
            each.move.what for each in story.STEPS[: self._step] if each.move and each.move.kind == "sit"
        ]
        seat = [story.VISITOR, *seats][-1]
        if step.move and step.move.kind in ("press", "type") and seat != self.seat:
            return Step(step.title, "The story goes on from another seat.", Move("sit", seat))
        return step

    async def begin_story(self) -> None:
        """Start the story, in a new channel unless the first telling is still untouched."""
        if self._welcomed:
            with self.stage.env.scripted():
                self.stage.open_channel(story.CHANNEL)
                await opening.play_opening(self.stage)
        self.seat, self._step, self._welcomed = story.VISITOR, 0, True

    async def begin_empty(self) -> None:
        self.stage.open_channel(EMPTY_CHANNEL)
        self.seat, self._step, self._welcomed = GM, None, True

    async def leave_story(self) -> None:
        self._step = None

    async def enter(self, channel: str) -> None:
        if channel not in self.stage.channels:
            raise Mistake("There is no such channel.")
        self.stage.channel, self._step = self.stage.channels[channel], None

    async def sit(self, seat: str) -> None:
        if seat not in self.stage.people:
            raise Mistake("There is no such seat.")
        self.seat = seat
        self._note(Move("sit", seat))

    async def send(self, text: str, file: Upload | None = None) -> Answer:
        """Run each command in a text, once all of them have been read. Any other text is chat."""
        stage, lines = self.stage, command_lines(text)
        if not lines[0].startswith("/"):
            await stage.people[self.seat].send(stage.channel, text, attachments=[file] if file else [])
            return None
        commands = [split(line, stage.commands(self.seat)) for line in lines]
        for typed, options in [(each, values(each, stage.people, file)) for each in commands]:
            answer = await stage.people[self.seat].slash(stage.channel, typed.name, **options)
            self._answered(Move("type", f"/{typed.name}"), answer)
        return answer

    async def press(self, message: str, id: str) -> Answer:
        answer = await self.stage.people[self.seat].click(self._message(message), custom_id=id)
        return self._answered(Move("press", name_in(id)), answer)

    async def choose(self, message: str, id: str, chosen: list[str]) -> Answer:
        card = self._message(message)
        answer = await self.stage.people[self.seat].select(card, self._with_people(chosen), custom_id=id)
        # An option under More… is a control of its own.
        for control in (id, *chosen):
            self._answered(Move("press", name_in(control)), answer)
        return answer

    async def submit(self, entered: dict[str, str | bool | list[str] | list[Upload] | None]) -> Answer:
        if self._form is None:
            raise Mistake("That form has closed. Open it again.")
        given = {
            id: self._with_people(each) if isinstance(each, list) else each for id, each in entered.items()
        }
        return await self.stage.people[self.seat].submit_modal(self._form, given)

    async def jump(self) -> None:
        """Move the clock to the next scheduled tick, and wait for its card."""
        stage, record = self.stage, await self.stage.party()
        if record is None or record.next_tick is None:
            raise Mistake("No tick is scheduled. A GM sets them with /travel schedule.")
        if any(card.flags.loading for card in stage.cards()):
            # Discord takes a reply for 15 minutes only.
            raise Mistake("Hardtack is still working on a reply. Try again when it has come.")
        posted = len(stage.cards())
        stage.env.skip(record.next_tick - stage.env.now().timestamp())
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                while len(stage.cards()) == posted:  # noqa: ASYNC110 (simcord announces no post)
                    await asyncio.sleep(STEP_SECONDS)
        self._note(Move("jump"))

    async def follow_guide(self, zone: str) -> Answer:
        """Make the move that the guide asks for."""
        step = await self._guide()
        match step.move:
            case Move("press", control) as move:
                if self.stage.find(self.seat, control):
                    return self._answered(move, await self.stage.press(self.seat, control))
                self._note(move, step.private)  # the visitor has played past it in some other way
            case Move("type", line):
                return await self.send(line.replace("{zone}", zone))
            case Move("sit", seat):
                await self.sit(seat)
            case Move("jump"):
                await self.jump()
            case Move("others-roll") as move:
                await stand_ins.roll(self.stage, but=self.seat)
                self._note(move)
            case Move("others-join") as move:
                await opening.gather(self.stage)
                self._note(move)
        return None

    def _message(self, id: str) -> discord.Message:
        for message in self.stage.channel.history(viewer=self.stage.people[self.seat]):
            if str(message.id) == id:
                return message
        raise Mistake("That message is no longer here.")

    def _with_people(self, chosen: list[Any]) -> list[Any]:
        """A menu of users gives their mentions, for which simcord wants the users themselves."""
        people = {person.mention: person for person in self.stage.people.values()}
        return [people.get(each, each) for each in chosen]

    def _answered(self, move: Move, answer: simcord.InteractionResult) -> Answer:
        if answer.modal:
            self._form = answer
        self._note(move, answer.ephemeral)
        return answer

    def _note(self, made: Move, private: bool = False) -> None:
        """Go on to the story's next step if this move was the one that it asked for."""
        self._welcomed = True
        if self._step is None:
            return
        step = story.STEPS[self._step]
        if step.move is None or step.move.kind != made.kind or step.private != private:
            return
        if f"{step.move.what} ".startswith(f"{made.what} "):  # a command counts whatever its options were
            self._step += 1
