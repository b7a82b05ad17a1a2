"""Game time: whole seconds since the midnight that starts day 1."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365  # days
START = 8 * HOUR
NEVER = 10**12


def day_of(moment: int) -> int:
    """Return the day's number, counting from 1."""
    return moment // DAY + 1


def next_hour(moment: int, hour: int) -> int:
    """Return the first time after `moment` at which the clock strikes `hour`."""
    return moment + DAY - (moment - hour * HOUR) % DAY


def time_of(moment: int) -> str:
    """Return a time such as 16:00."""
    return f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"


def how_long(seconds: float) -> str:
    """Return a length of time such as "2 h 30 min"."""
    if seconds < MINUTE:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / MINUTE), 60)
    days, hours = divmod(hours, 24) if hours >= 48 else (0, hours)
    parts = ((days, "days"), (hours, "h"), (0 if days else minutes, "min"))
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)
