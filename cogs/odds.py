"""The odds, and the pictures that go with the route and the status."""

from cogs.base import TableCog


class Odds(TableCog):
    pass
