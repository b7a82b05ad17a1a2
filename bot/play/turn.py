"""One action, from a stored document to what must be stored next. No input or output happens here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from bot.play.game import UNDO_LEVELS, Game, Mark, dump, dump_events, load, why_held
from bot.rules.engine import Nature, Order, play
from bot.rules.events import Environment, Event, Passed, Spared
from bot.rules.refusal import Refusal
from bot.rules.roster import require_gm
from bot.rules.run import Run
from bot.store.journal import Entry

STALE = {
    "asked": "That card is out of date: it has been answered or undone. Use the newest card, or /check.",
    "moved": "That button is out of date: the party has moved on since. Use the newest card.",
    "ordered": "That button is out of date: another order came after it. /travel undo takes back the latest.",
}


@dataclass(frozen=True, slots=True)
class Pressed:
    """A button: the mark that outdates it, the entry at which it was drawn, and the story that it sits on."""

    mark: Mark
    stamp: int
    story: int = 0

    def require_current(self, game: Game) -> None:
        if not getattr(game.marks, self.mark) <= self.stamp <= game.marks.entry:
            raise Refusal(STALE[self.mark])


@dataclass(frozen=True, slots=True)
class Call:
    """Who is acting, where and when. With no user, it is the bot itself."""

    channel: int
    now: int
    user: int | None = None
    interaction: int | None = None
    pressed: Pressed | None = None


@dataclass(slots=True)
class Turn:
    """What an errand has to work with."""

    game: Game
    run: Run
    now: int
    label: str
    silent: bool = False  # it goes in the journal, with no card
    nudge: bool = False  # its card pings those who must act


class Errand(ABC):
    """An action on more than the game itself, such as the schedule or the undo history."""

    label: ClassVar[str]
    nature: ClassVar[Nature] = "aside"
    gm_only: ClassVar[bool] = True
    secret: ClassVar[bool] = False

    @abstractmethod
    def arrange(self, turn: Turn) -> Order | None:
        """Do the errand, and return any order that follows from it."""


Action = Order | Errand


@dataclass(slots=True)
class Telling:
    """What one card has to tell."""

    game: Game
    run: Run
    events: list[Event]
    card: int
    asks: bool = False  # it shows the open checks or rulings, with their buttons
    pings: bool = False
    closed: bool = False  # a newer card carries on from it


Present = Callable[[Telling], str]


@dataclass(slots=True)
class Decision:
    document: str
    due_at: int | None
    entries: list[Entry]
    new_users: set[int]
    in_place: bool  # the first card replaces the one whose button was pressed
    notice: str | None  # for the GM's eyes, after the card


def _needs(game: Game) -> tuple[object, ...]:
    """Return what the party is waiting for just now. Checks come first, then rulings."""
    journey = game.party.journey
    if journey.checks:
        return tuple(journey.checks)
    if journey.dying:
        return tuple(member for member in journey.members if member.id in journey.dying)
    unwatched = game.schedule or game.party.settings.deadline  # time can pass with no GM present
    return tuple(filter(None, [journey.shelter_offer or (unwatched and journey.halt)]))


def decide(document: str, call: Call, action: Action, present: Present, work: float) -> Decision:
    """Authorise and apply an action, doing at most so much work."""
    game = load(document)
    run, marks = game.run(call.user), game.marks
    run.work_left = work
    if action.gm_only:
        require_gm(run, action.label)
    if call.pressed:
        call.pressed.require_current(game)
    users, needed, rollers = game.users, _needs(game), set(game.rollers)
    had_deadline = game.deadline is not None

    turn = Turn(game, run, call.now, action.label)
    order = action.arrange(turn) if isinstance(action, Errand) else action
    if order:
        play(run, order)
    nature = (order or action).nature

    needs, before = _needs(game), set(map(id, needed))
    fresh = any(id(need) not in before and not (isinstance(need, str) and need in needed) for need in needs)
    handed_over = not rollers.issuperset(game.rollers)
    turn.nudge |= handed_over
    if fresh or handed_over or not had_deadline:
        game.asked_at, game.reminded = call.now, False
    if fresh and game.schedule and not run.journey.checks:
        game.held_for = why_held(run)
    pressed = call.pressed if nature == "answer" else None
    in_place = pressed is not None and pressed.story == marks.story and pressed.stamp >= marks.shown
    if nature == "answer" and not in_place:
        marks.shown = marks.entry + 1

    entries = []
    for events, telling in _tellings(turn, nature, fresh, len(needs) != len(needed)):
        post = None if turn.silent else present(telling)
        entry = Entry(
            marks.entry, telling.card, run.journey.now, turn.label, nature, dump_events(events), post
        )
        entry.secret = action.secret
        entries.append(entry)
    if nature in ("march", "order"):
        entries[0].before = document

    notice = None
    if call.user in game.party.gms:
        notice, game.refused_posts = game.refused_posts, None
    return Decision(
        dump(game),
        game.due_at,
        entries,
        (game.users | set(filter(None, [call.user]))) - users,
        in_place,
        notice,
    )


def _tellings(
    turn: Turn, nature: Nature, fresh: bool, settled_some: bool
) -> Iterator[tuple[list[Event], Telling]]:
    """Number the action's entries and yield each one's own events, with what its card tells.

    An answer continues the card that asked for it. But an edit pings nobody, so if the march then
    needs someone new, that card is closed and a second one carries on.
    """
    game, run, events = turn.game, turn.run, turn.run.events
    party, marks = game.party, game.marks
    marks.entry += 1
    if nature in ("march", "order"):
        marks.ordered, marks.undoable = marks.entry, min(UNDO_LEVELS, marks.undoable + 1)
    if nature == "march":
        marks.moved = marks.entry

    if nature == "answer":
        cut = len(events)
        if fresh:
            cut = next(
                (at for at, event in enumerate(events) if isinstance(event, Passed | Environment | Spared)),
                cut,
            )
        party.story += events[:cut]
        yield events[:cut], Telling(game, run, party.story, marks.story, asks=not fresh, closed=fresh)
        events = events[cut:]
        marks.entry += fresh
    if fresh:
        party.story, marks.story, marks.asked = events, marks.entry, marks.entry
        yield events, Telling(game, run, events, marks.entry, asks=True, pings=True)
    elif nature != "answer":
        if settled_some:
            party.story += events
        yield events, Telling(game, run, events, marks.entry, asks=turn.nudge, pings=turn.nudge)
    if not run.journey.waiting:
        party.story = []
