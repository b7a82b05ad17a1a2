"""Importing characters, house rules, whole parties and worlds."""

from dataclasses import replace

from discord import Attachment, Interaction

from bot.cards import controls, imports, worlds
from bot.cards.card import Card, Option
from bot.cards.form import MOST_FIELDS, Field, FileField, Form, MenuField, TextField
from bot.cards.layout import MOST_OPTIONS
from bot.cards.travel import present
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.forms import answers
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.delivery.uploads import read_attachment
from bot.files.characters.draft import KINDS, Draft, Gap, ImportMembers
from bot.files.characters.sheet import Reading
from bot.files.saved_party import Replace, Restore, Saved
from bot.files.saved_world import AdoptWorld, SavedWorld
from bot.files.upload import HouseRules, read_upload
from bot.play.house_rules import AdoptRules
from bot.play.preview import PreviewOutdated
from bot.play.record import PartyRecord
from bot.play.service import NoParty
from bot.rules.context import Context
from bot.rules.context.roster import require_gm
from bot.rules.refusal import Refusal
from cogs.base import BaseCog, handles

FILE = FileField(
    "file", "File", hint="A D&D Beyond or Foundry character, a roster, house rules or a saved party"
)

Deed = Draft | AdoptRules | AdoptWorld | Replace


class Files(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._pending: Pending[Deed] = Pending()

    async def receive(self, interaction: Interaction, file: Attachment, player: int | None) -> None:
        """Read a file and ask before applying it. A whole party goes straight into an empty channel."""
        workers = self.dispatcher.workers
        worker = workers.tables if file.filename.lower().endswith(".zip") else workers.files
        content = await read_attachment(self.dispatcher, interaction, file, read_upload, worker)
        try:
            record, ctx = await self.dispatcher.read(interaction, secrets=True)
        except NoParty:
            if not isinstance(content, Saved):
                raise
            await self.dispatcher.create_party(interaction, Restore(content), present)
        else:
            await self._propose(interaction, record, ctx, _deed(content, ctx, player))

    async def _propose(
        self, interaction: Interaction, record: PartyRecord, ctx: Context, deed: Deed, warning: str = ""
    ) -> None:
        deed = _as_of(deed, record, ctx)
        card = _preview(record, ctx, deed, self._pending.hold(interaction, deed), 0)
        if warning:
            card.text = f"⚠️ **{warning}**\n{card.text}"
        # Not `dispatcher.answer`: handing over a notice is a journal entry, which would outdate the preview.
        await Reply.to(interaction).send(card, private=True)

    @handles(controls.upload)
    async def ask_for_file(self, interaction: Interaction) -> None:
        await self.dispatcher.ask(interaction, Form("Import a file", controls.uploaded(), (FILE,)))

    @handles(controls.uploaded)
    async def take_file(self, interaction: Interaction) -> None:
        if (file := answers(interaction).file(FILE)) is None:
            raise Refusal("The form came without its file. Please add it again.")
        await self.receive(interaction, file, None)

    @handles(controls.standard_rules)
    async def offer_standard_rules(self, interaction: Interaction) -> None:
        await self._propose(
            interaction, *await self.dispatcher.read(interaction, secrets=True), AdoptRules("")
        )

    @handles(controls.import_world)
    async def offer_world(self, interaction: Interaction, ticket: str) -> None:
        deed = self._pending.look(interaction, ticket)
        assert isinstance(deed, Replace) and deed.saved.world
        record, ctx = await self.dispatcher.read(interaction, secrets=True)
        await self._propose(interaction, record, ctx, AdoptWorld(deed.saved.world))

    @handles(controls.import_page)
    async def show(self, interaction: Interaction, ticket: str, page: int = 0) -> None:
        deed = self._pending.look(interaction, ticket)
        await self.dispatcher.show(
            interaction, lambda record, ctx: _preview(record, ctx, deed, ticket, page), in_place=True
        )

    async def _draft(self, interaction: Interaction, ticket: str) -> tuple[Draft, Context]:
        draft = self._pending.look(interaction, ticket)
        assert isinstance(draft, Draft)
        _, ctx = await self.dispatcher.read(interaction, in_place=True)
        return draft, ctx

    @handles(controls.import_ask)
    async def ask(self, interaction: Interaction, ticket: str) -> None:
        draft, ctx = await self._draft(interaction, ticket)
        fields = [_field(ctx, draft, gap) for gap in draft.gaps(ctx)[:MOST_FIELDS]]
        if fields:
            await self.dispatcher.ask(
                interaction, Form("What the file lacks", controls.import_fill(ticket), fields)
            )
        else:
            await self.show(interaction, ticket)

    @handles(controls.import_fill)
    async def fill(self, interaction: Interaction, ticket: str) -> None:
        draft, ctx = await self._draft(interaction, ticket)
        draft.fill(ctx, answers(interaction).texts())
        await self.show(interaction, ticket)

    @handles(controls.import_skip)
    async def skip(self, interaction: Interaction, ticket: str) -> None:
        draft, ctx = await self._draft(interaction, ticket)
        draft.skip_gaps(ctx)
        await self.show(interaction, ticket)

    @handles(controls.import_cancel)
    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        await self._pending.cancel(interaction, ticket)

    @handles(controls.import_)
    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        with self._pending.claim(interaction, ticket) as deed:
            try:
                await self.dispatcher.play(
                    interaction, ImportMembers(deed) if isinstance(deed, Draft) else deed
                )
            except PreviewOutdated as outdated:
                await self._propose(
                    interaction, *await self.dispatcher.read(interaction, secrets=True), deed, str(outdated)
                )


def _field(ctx: Context, draft: Draft, gap: Gap) -> Field[object]:
    label = f"{gap.label} in feet" if gap.field == "speed" else gap.label
    reason = gap.reason[0].upper() + gap.reason[1:]
    hint = reason if gap.needed else f"Blank for {gap.otherwise}. {reason}"
    name = draft.entries[gap.row].sheet.name
    menus: dict[str, list[str]] = {"kind": list(KINDS), "size": list(ctx.rules.tables.sizes)}
    choices = menus.get(gap.field, [])
    if 0 < len(choices) <= MOST_OPTIONS:  # house rules can add more sizes than a menu holds
        options = [Option(choice.capitalize(), choice) for choice in choices]
        return MenuField(gap.id, f"{label}: {name}", hint=hint, required=gap.needed, options=options)
    return TextField(gap.id, f"{label}: {name}", hint=hint, most=40, required=gap.needed)


def _deed(content: Reading | HouseRules | Saved | SavedWorld, ctx: Context, player: int | None) -> Deed:
    if isinstance(content, Reading):
        return Draft.of(content, ctx, player)
    if isinstance(content, SavedWorld):
        return AdoptWorld(content)
    return Replace(content, shown_at=0) if isinstance(content, Saved) else AdoptRules(content.house)


def _as_of(deed: Deed, record: PartyRecord, ctx: Context) -> Deed:
    """Return a deed that holds only for the party as it is now, or refuse one that cannot be done."""
    if isinstance(deed, Draft):
        return deed.as_of(ctx)
    require_gm(ctx, deed.label)
    if isinstance(deed, AdoptRules):
        deed.require_possible(ctx)
        return replace(deed, replacing=ctx.settings.house)
    if isinstance(deed, AdoptWorld):
        return replace(deed, replacing=ctx.world)
    deed.require_possible(record)
    return replace(deed, shown_at=record.versions.entry)


def _preview(record: PartyRecord, ctx: Context, deed: Deed, ticket: str, page: int) -> Card:
    if isinstance(deed, Draft):
        return imports.characters(record, ctx, deed, ticket, page)
    if isinstance(deed, AdoptRules):
        return imports.house_rules(ctx, deed.house, ticket, page)
    if isinstance(deed, AdoptWorld):
        return worlds.preview(record, deed.saved.index, ticket)
    return imports.whole_party(record, ctx, deed.saved, ticket)
