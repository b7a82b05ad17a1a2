"""The one forecast that a party's cards and its route strip both tell of, and what follows from it."""

from bot.play.record import PartyRecord
from bot.rules.forecast.calm import USUAL_WORK, Forecast, forecast
from bot.rules.forecast.route_needs import RouteNeeds, route_needs


def look_ahead(record: PartyRecord, work: int = USUAL_WORK) -> Forecast:
    """Return the forecast for the way that a party is being played: by ticks, or by its GM's orders."""
    ticks = record.schedule if record.next_tick is not None else None
    by_period = ticks is not None and ticks.step == "period"
    return forecast(record.party, unattended=ticks is not None, by_period=by_period, work=work)


def needs_of(record: PartyRecord) -> RouteNeeds | None:
    """Return what the party's route takes. This is a job for the worker."""
    return route_needs(record.context(), look_ahead(record))
