"""/rules: the rule in force, with its table."""

from cogs.base import TableCog


class Rules(TableCog):
    pass
