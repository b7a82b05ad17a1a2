"""Comparing everything that the engine keeps with the same thing worked out afresh."""

from dataclasses import replace

from bot.rules.context import Context
from bot.rules.context.view import public_view
from bot.rules.context.weather import weather_on
from bot.rules.forecast.calm import USUAL_WORK, forecast, play_ahead
from bot.rules.prompts import Check
from bot.rules.rulebook import Rulebook
from bot.rules.state import Journey, Member, PartySettings, copy_of


def assert_fresh(ctx, forecasts=True):
    """Check a context's kept values, and the memo of forecasts, which takes far longer."""
    fresh = Context(ctx.party, ctx.dice)
    if "living" in ctx.kept:  # which works some things out only when it is asked
        for supply, hot in ctx.living._groups:
            fresh.living.ration_groups(supply, hot)
        for threat in ctx.living._open_to:
            fresh.living.open_to(threat)
    for name in sorted(ctx.kept):
        assert _contents(getattr(ctx, name)) == _contents(getattr(fresh, name)), f"{name} is stale"
    for member in fresh.living.members if ctx.all_fed else ():
        body = member.body
        wants = [want.id for want in fresh.rules.want.values() if want.id in body.clocks]
        assert not (wants or body.lean_days or body.underfed), "all_fed is stale"
    assert ctx.weather == weather_on(ctx.party, fresh.rules), "weather is stale"
    if forecasts:
        for unattended in (False, True):
            kept = forecast(ctx.party, unattended=unattended)
            assert kept == play_ahead(as_forecast(ctx.party), unattended, USUAL_WORK), "forecast is stale"


def as_forecast(party):
    """Return all that the players know, including what the memo leaves out of its key. Open checks pass."""
    seen = public_view(party)
    prompts = [prompt for prompt in seen.journey.prompts if not isinstance(prompt, Check)]
    return copy_of(replace(seen, journey=replace(seen.journey, prompts=prompts)))


def _contents(value):
    """Return a value in a form that can be compared. A part of the state must be the very same object."""
    if isinstance(value, Journey | PartySettings | Member):
        return id(value)
    if isinstance(value, Rulebook):
        ordeals = [ordeal.rule for ordeal in value.ordeals.values()]
        return value.tables, value.edition, value.round, value.falling, value.current_subdual, ordeals
    if isinstance(value, dict):
        return {key: _contents(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_contents(item) for item in value]
    if names := getattr(value, "__slots__", None) or getattr(value, "__dict__", None):
        return {name: _contents(getattr(value, name)) for name in names}
    return value
