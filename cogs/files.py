"""Importing and exporting characters, house rules and whole parties."""

from cogs.base import TableCog


class Files(TableCog):
    pass
