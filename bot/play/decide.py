"""One action, from a stored document to what must be stored next. No input or output happens here."""

from dataclasses import dataclass, replace
from typing import Self

from bot.play.action import Action, ActionScope, AdminAction
from bot.play.call import AccessUnknown, Call, Unconfirmed
from bot.play.documents import dump, dump_events, load
from bot.play.entries import Awaited, Present, entries_of, updates_pressed_card
from bot.play.holds import why_held
from bot.play.mismatches import RulesAndMap
from bot.play.record import PartyRecord
from bot.play.world import PartyWorld, WorldChange
from bot.rules import engine
from bot.rules.context import Context
from bot.rules.context.roster import require_gm
from bot.rules.engine import STEPS_OF_UNDO, UndoKind
from bot.rules.events.encounters import EncounterDrawn
from bot.rules.prompts import Prompt
from bot.rules.refusal import Refusal
from bot.rules.survival.death import check_health
from bot.store.rows import Entry

EVENT_WORK = 10  # to put one event on a card and store it, in the units of `Context.work_left`


@dataclass(slots=True)
class Decision:
    document: str
    due_at: int | None
    undo_steps: int
    entries: list[Entry]
    new_users: set[int]
    in_place: bool  # the first card replaces the one whose button was pressed
    notice: str | None  # for the GM's eyes, after the card
    revised: tuple[int, str] | None  # an earlier entry's number, and its new events
    outdates_pressed: bool  # the button that was pressed has done its work, and is now stale
    stirred: bool  # a GM's own order has met an encounter, which they are shown in private
    world: WorldChange | None
    discovered: str | None  # to publish to the rest of the world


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

    entries, in_place = [], False
    if not scope.revises:
        awaited = Awaited(before.awaited, after.awaited)
        _restart_waiting(scope, before, after, awaited.has_new, by_gm)
        in_place = undo_kind == "answer" and updates_pressed_card(record, call.pressed)
        entries = entries_of(scope, undo_kind, awaited, present, secret=action.secret)
        if undo_kind in STEPS_OF_UNDO:
            entries[0].before = document
    return Decision(
        document=dump(record),
        due_at=record.due_at,
        undo_steps=len(record.undo_steps),
        entries=entries,
        new_users=(after.users | set(filter(None, [call.user]))) - before.users,
        in_place=in_place,
        notice=notice,
        revised=(scope.revises, dump_events(ctx.events)) if scope.revises else None,
        outdates_pressed=bool(call.pressed and not call.pressed.is_current(record)),
        stirred=by_gm and not action.secret and any(type(each) is EncounterDrawn for each in ctx.events),
        world=world_change,
        discovered=after.discovered if world_change or after.discovered != before.discovered else None,
    )


def _take_world(record: PartyRecord, ctx: Context) -> WorldChange | None:
    """Put any world that the action made into the record, and return what must be stored of it."""
    was = record.world
    if ctx.world is was.index:
        return None
    record.world = replace(was, index=ctx.world)
    return WorldChange.of(was.index, ctx.world, was.parts)


def _restart_waiting(
    scope: ActionScope, before: _Standing, after: _Standing, asks_anew: bool, by_gm: bool
) -> None:
    """If someone new is needed, start their deadline, and note which hold the GMs are being told of."""
    record = scope.record
    handed_over = not after.rollers <= before.rollers
    scope.nudge |= handed_over
    if asks_anew or (handed_over and by_gm) or not before.has_deadline:  # a player cannot put it off
        record.asked_at, record.reminded = scope.now, False
    if after.gms != before.gms:
        record.held_for = None  # so those who are GMs now are told of any hold
    elif asks_anew and record.schedule and not record.party.journey.checks:
        record.held_for = why_held(scope.ctx)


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
    if undo_kind in STEPS_OF_UNDO:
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
