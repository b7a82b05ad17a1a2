"""One action, from a stored document to what must be stored next. No input or output happens here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from bot.play.action import Action, ActionScope, AdminAction
from bot.play.call import AccessUnknown, Call, Pressed, Unconfirmed
from bot.play.documents import dump, dump_events, load
from bot.play.holds import why_held
from bot.play.mismatches import RulesAndMap
from bot.play.record import PartyRecord, PublicRecord
from bot.play.world import PartyWorld, WorldChange
from bot.rules import engine
from bot.rules.context import Context
from bot.rules.context.roster import require_gm
from bot.rules.engine import UndoKind
from bot.rules.events import Event, seen_by
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.events.journey import EnvironmentRolled, TimePassed
from bot.rules.events.members import Protected
from bot.rules.prompts import Prompt
from bot.rules.refusal import Refusal
from bot.rules.survival.death import check_health
from bot.store.rows import Entry

EVENT_WORK = 10  # to put one event on a card and store it, in the units of `Context.work_left`


@dataclass(slots=True)
class CardContent:
    """What one card has to tell."""

    record: PublicRecord
    ctx: Context
    events: list[Event]
    card: int
    asks: bool = False  # it shows the open checks or rulings, with their buttons
    pings: bool = False
    closed: bool = False  # a newer card carries on from it
    moment: int | None = None  # what it tells of, if the clock has moved on since
    now: int = 0  # real time
    warned: dict[str, int] = field(default_factory=dict)  # the record's, which drawing brings up to date


Present = Callable[[CardContent], str]


@dataclass(slots=True)
class Decision:
    document: str
    due_at: int | None
    undo_steps: int
    entries: list[Entry]
    new_users: set[int]
    in_place: bool  # the first card replaces the one whose button was pressed
    notice: str | None  # for the GM's eyes, after the card
    revised: tuple[int, str] | None = None  # an earlier entry's number, and its new events
    outdates_pressed: bool = False  # the button that was pressed has done its work, and is now stale
    stirred: bool = False  # a GM's own order has met an encounter, which they are shown in private
    world: WorldChange | None = None
    discovered: str | None = None  # to publish to the rest of the world


def _awaited(record: PartyRecord) -> list[Prompt]:
    """Return the prompts that a card must put to people. A GM who is at the table needs no call to go on."""
    unwatched = record.schedule or record.party.settings.deadline  # time can pass with no GM present
    return [prompt for prompt in record.party.journey.asked if prompt.blocks_orders or unwatched]


def _posting_settings(record: PartyRecord) -> tuple[object, ...]:
    """Return the settings that have the bot post by itself. Those that are off are false."""
    schedule = record.schedule
    running = schedule and not schedule.paused and (schedule.timetable, schedule.step)
    return running, record.party.settings.deadline


def _require_access(call: Call) -> None:
    if call.obstacle:
        raise Refusal(
            f"Schedules and deadlines need me to post here by myself, so nothing was changed. {call.obstacle}"
        )
    if call.access_unknown:
        raise AccessUnknown


@dataclass(frozen=True, slots=True)
class _Standing:
    """What `decide` compares from before an action with after it."""

    users: set[int]
    gms: list[int]
    rollers: set[int]
    awaited: set[int]  # the ids of prompts
    has_deadline: bool
    posting: tuple[object, ...]
    discovered: str

    @classmethod
    def of(cls, record: PartyRecord) -> Self:
        awaited = {prompt.id for prompt in _awaited(record)}
        people = record.users, list(record.party.gms), set(record.rollers)
        discovered = record.party.journey.published_discoveries
        return cls(*people, awaited, record.deadline is not None, _posting_settings(record), discovered)


def decide(
    document: str, call: Call, action: Action, present: Present, work: float, world: PartyWorld | None = None
) -> Decision:
    """Authorise and apply an action, doing at most so much work."""
    record = load(document)
    record.enter(world or PartyWorld())
    ctx = record.context(call.user)
    ctx.work_left, by_gm = work, ctx.by_gm
    if action.gm_only:
        require_gm(ctx, action.label)
    if call.pressed:
        call.pressed.require_current(record)
    before, rules_and_map = _Standing.of(record), RulesAndMap.of(ctx)
    record.names.update(call.names)

    scope = ActionScope(record, ctx, call.now, action.label)
    loss = "" if call.agreed is None else action.loses(ctx)
    undo_kind = _note_undo_step(record, _carry_out(scope, action), by_gm)
    if loss and loss != call.agreed:  # only now, so that nobody is asked about what would be refused
        raise Unconfirmed(loss)
    ctx.spend(EVENT_WORK * (len(ctx.events) + len(record.open_events)))
    world_change = _take_world(record, ctx)
    after = _Standing.of(record)
    if any(now and now != was for now, was in zip(after.posting, before.posting, strict=True)):
        _require_access(call)
        record.refused_posts = None  # it has been put right
    mismatches = rules_and_map.mismatches_since(ctx) if by_gm else []
    notice = "\n".join(filter(None, [_take_notice(record, call), *mismatches])) or None

    entries, in_place, revised = [], False, None
    if scope.revises:
        revised = scope.revises, dump_events(ctx.events)
    else:
        _restart_waiting(scope, before, after, by_gm)
        in_place = undo_kind == "answer" and _updates_pressed_card(record, call.pressed)
        entries = _entries(scope, action, undo_kind, present, before, after)
        if undo_kind in ("march", "order"):
            entries[0].before = document
    new_users = (after.users | set(filter(None, [call.user]))) - before.users
    steps = len(record.undo_steps)
    decision = Decision(dump(record), record.due_at, steps, entries, new_users, in_place, notice, revised)
    decision.world = world_change
    decision.stirred = by_gm and not action.secret and any(type(e) is EncounterDrawn for e in ctx.events)
    decision.outdates_pressed = bool(call.pressed and not call.pressed.is_current(record))
    if world_change or after.discovered != before.discovered:
        decision.discovered = after.discovered
    return decision


def _take_world(record: PartyRecord, ctx: Context) -> WorldChange | None:
    """Put any world that the action made into the record, and return what must be stored of it."""
    was = record.world
    if ctx.world is was.index:
        return None
    record.world = replace(was, index=ctx.world)
    return WorldChange.of(was.index, ctx.world, was.parts)


def _restart_waiting(scope: ActionScope, before: _Standing, after: _Standing, by_gm: bool) -> None:
    """If someone new is needed, start their deadline, and note which hold the GMs are being told of."""
    record = scope.record
    asks_anew, handed_over = not after.awaited <= before.awaited, not after.rollers <= before.rollers
    scope.nudge |= handed_over
    if asks_anew or (handed_over and by_gm) or not before.has_deadline:  # a player cannot put it off
        record.asked_at, record.reminded = scope.now, False
    if after.gms != before.gms:
        record.held_for = None  # so those who are GMs now are told of any hold
    elif asks_anew and record.schedule and not record.party.journey.checks:
        record.held_for = why_held(scope.ctx)


def _updates_pressed_card(record: PartyRecord, pressed: Pressed | None) -> bool:
    """An answer edits the open card's latest copy. From anywhere else it posts a newer copy."""
    versions = record.versions
    if pressed and pressed.open_card == versions.open_card and pressed.stamp >= versions.shown:
        return True
    versions.shown = versions.entry + 1
    return False


def _entries(
    scope: ActionScope,
    action: Action,
    undo_kind: UndoKind,
    present: Present,
    before: _Standing,
    after: _Standing,
) -> list[Entry]:
    asks_anew, entries = not after.awaited <= before.awaited, []
    for events, content in _card_contents(scope, undo_kind, asks_anew, after.awaited != before.awaited):
        content.events = seen_by(content.events, gm=action.secret)
        content.now = scope.now
        if not action.secret:  # what only a GM has read is still news to the table
            content.warned = scope.record.warned
        post = None if scope.silent else present(content)
        place = scope.record.versions.entry, content.card, scope.ctx.journey.now
        entries.append(Entry(*place, scope.label, undo_kind, dump_events(events), post, action.secret))
    return entries


def _carry_out(scope: ActionScope, action: Action) -> UndoKind:
    """Apply an action, and return how undo is to treat it."""
    ctx = scope.ctx
    if isinstance(action, AdminAction):
        with ctx.editing():
            order = action.arrange(scope)
        engine.reconcile(ctx)
        if order is None:  # so the clock stays where it is
            check_health(ctx)
            engine.publish(ctx)
            return action.undo_kind
        action = order
    engine.play(ctx, action)
    return action.undo_kind


def _note_undo_step(record: PartyRecord, undo_kind: UndoKind, by_gm: bool) -> UndoKind:
    """Count a step of undo. A long run of players' orders makes no more, so the GM's stay within reach."""
    if undo_kind in ("march", "order"):
        if not (by_gm or record.has_room_for_a_players_step):
            return "edit"
        record.add_undo_step("gm" if by_gm else "player")
    return undo_kind


def _take_notice(record: PartyRecord, call: Call) -> str | None:
    """Return what a GM must be told of a card that was not posted, or of one that will not be."""
    if call.user not in record.party.gms:
        return None
    notice, record.refused_posts = record.refused_posts, None
    if notice is None and call.obstacle and record.due_at:
        return f"I will not be able to post this party's next tick or reminder. {call.obstacle}"
    return notice


def _card_contents(
    scope: ActionScope, undo_kind: UndoKind, asks_anew: bool, settled_some: bool
) -> Iterator[tuple[list[Event], CardContent]]:
    """Number the action's entries and yield each one's own events, with what its card tells.

    An answer continues the card that asked for it. But an edit pings nobody, so if the march then
    needs someone new, that card is closed and a second one carries on.
    """
    record, events, versions = scope.record, scope.ctx.events, scope.record.versions
    public = record.public()
    content = partial(CardContent, public, public.context(scope.ctx.user))
    versions.entry += 1
    if undo_kind in ("march", "order"):
        versions.ordered = versions.entry
    if undo_kind == "march":
        versions.moved = versions.entry

    if undo_kind == "answer":
        cut = _end_of_answer(events) if asks_anew else len(events)
        answer, events = events[:cut], events[cut:]
        record.open_events += answer
        moment = next((event.start for event in scope.ctx.events if isinstance(event, TimePassed)), None)
        yield (
            answer,
            content(record.open_events, versions.open_card, not asks_anew, closed=asks_anew, moment=moment),
        )
        if asks_anew:
            versions.entry += 1
    if asks_anew:
        record.open_events, versions.open_card, versions.asked = events, versions.entry, versions.entry
        yield events, content(events, versions.entry, asks=True, pings=True)
    elif undo_kind != "answer":
        if settled_some:
            record.open_events += events
        yield events, content(events, versions.entry, asks=scope.nudge, pings=scope.nudge)
    if not scope.ctx.journey.waiting:
        record.open_events = []


def _end_of_answer(events: list[Event]) -> int:
    """Return the index at which the march goes on."""
    goes_on = TimePassed | EnvironmentRolled | Protected
    return next((at for at, event in enumerate(events) if isinstance(event, goes_on)), len(events))
