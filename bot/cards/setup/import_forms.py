"""The forms of an import: for the file, and for the values that it lacks."""

from bot.cards import controls
from bot.cards.card import Option
from bot.cards.form import MOST_FIELDS, Field, FileField, Form, MenuField, TextField
from bot.cards.layout import MOST_OPTIONS
from bot.cards.phrases import upper_first
from bot.files.characters.draft import Draft, Gap
from bot.rules.context import Context

FILE = FileField(
    "file", "File", hint="A D&D Beyond or Foundry character, a roster, house rules or a saved party"
)
UPLOAD = Form("Import a file", controls.uploaded(), (FILE,))


def gaps_form(ctx: Context, draft: Draft, ticket: str) -> Form | None:
    """Return a form for as many of a draft's gaps as it holds, or None if there are none."""
    fields = [_field(draft, gap) for gap in draft.gaps(ctx)[:MOST_FIELDS]]
    return Form("What the file lacks", controls.import_fill(ticket), fields) if fields else None


def _field(draft: Draft, gap: Gap) -> Field[object]:
    label = f"{gap.label} in feet" if gap.field == "speed" else gap.label
    reason = upper_first(gap.reason)
    hint = reason if gap.needed else f"Blank for {gap.otherwise}. {reason}"
    name = draft.entries[gap.row].sheet.name
    if 0 < len(gap.choices) <= MOST_OPTIONS:  # house rules can add more sizes than a menu holds
        options = [Option(choice.capitalize(), choice) for choice in gap.choices]
        return MenuField(gap.id, f"{label}: {name}", hint=hint, required=gap.needed, options=options)
    return TextField(gap.id, f"{label}: {name}", hint=hint, most=40, required=gap.needed)
