"""A party's living members as a roster that spreadsheets open, and that can be imported again."""

import csv
import io

from bot.rules.health import death_threshold
from bot.rules.run import Run
from bot.sheets.cells import as_text

_HEADER = (
    "Name", "Kind", "Race", "Size", "Level", "Con", "Wis", "Max HP", "Current HP", "Speed (ft)",
    "Save", "Survival",
)  # fmt: skip


def write_roster(run: Run) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADER)
    for member in run.company.living:
        words = (as_text(member.name), member.kind, as_text(member.race), member.size)
        hp = max(member.hp, death_threshold(member, run.rules))
        save = member.save_target if run.rules.edition.save_target else member.save
        numbers = (
            member.level,
            member.con,
            member.wis,
            member.max_hp,
            hp,
            member.speed,
            save,
            member.survival,
        )
        writer.writerow((*words, *numbers))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes UTF-8 for a Windows code page
