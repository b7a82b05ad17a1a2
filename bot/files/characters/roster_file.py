"""A party's living members as a roster that spreadsheets open, and that can be imported again."""

import csv
import io

from bot.files.characters.cells import as_text
from bot.rules.context import Context
from bot.rules.context.harm_model import death_threshold

_HEADER = (
    "Name", "Kind", "Race", "Size", "Level", "Con", "Wis", "Max HP", "Current HP", "Speed (ft)",
    "Save", "Survival", "Perception",
)  # fmt: skip


def write_roster(ctx: Context) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER)
    for member in ctx.living.members:
        words = (as_text(member.name), member.kind, as_text(member.race), member.size)
        hp = max(member.hp, death_threshold(member, ctx.rules))
        save = member.save_target if ctx.rules.edition.save_target else member.save
        numbers = (
            member.level,
            member.con,
            member.wis,
            member.max_hp,
            hp,
            member.speed,
            save,
            member.survival,
            member.perception,
        )
        writer.writerow((*words, *numbers))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes UTF-8 for a Windows code page
