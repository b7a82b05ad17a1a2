"""What users may call the rows of a table."""

from collections.abc import Mapping

from bot.rules.rulebook.schema.aids import Aid
from bot.rules.rulebook.schema.travel import Terrain


def names_of(rows: Mapping[str, Aid | Terrain]) -> dict[str, tuple[str, ...]]:
    """Return each row's name and aliases by its id, as `words.find` takes them."""
    return {id: (row.name, *row.aliases) for id, row in rows.items()}
