"""Importing characters, house rules, whole parties and worlds."""

from discord import Attachment, Interaction

from bot.cards import controls
from bot.cards.card import Card
from bot.cards.journey.travel import present
from bot.cards.setup import imports
from bot.cards.setup.import_forms import FILE, UPLOAD, gaps_form
from bot.cards.world import worlds
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.forms import answers
from bot.delivery.pending import Pending
from bot.delivery.reply import Reply
from bot.delivery.uploads import read_attachment
from bot.files.characters.draft import Draft, ImportMembers
from bot.files.proposal import Proposal, as_of, proposal_for
from bot.files.saved_party import Replace, Restore, Saved
from bot.files.saved_world import AdoptWorld
from bot.files.upload import read_upload
from bot.play.house_rules import AdoptRules
from bot.play.preview import PreviewOutdated
from bot.play.record import PartyRecord
from bot.play.service import NoParty
from bot.rules.context import Context
from bot.rules.refusal import Refusal
from cogs.base import BaseCog, handles


class Files(BaseCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._pending: Pending[Proposal] = Pending()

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
            await self._propose(interaction, record, ctx, proposal_for(content, ctx, player))

    async def _propose(
        self,
        interaction: Interaction,
        record: PartyRecord,
        ctx: Context,
        change: Proposal,
        warning: str = "",
    ) -> None:
        change = as_of(change, record, ctx)
        card = _preview(record, ctx, change, self._pending.hold(interaction, change), 0)
        if warning:
            card.text = f"⚠️ **{warning}**\n{card.text}"
        # Not `dispatcher.answer`: handing over a notice is a journal entry, which would outdate the preview.
        await Reply.to(interaction).send(card, private=True)

    @handles(controls.upload)
    async def ask_for_file(self, interaction: Interaction) -> None:
        await self.dispatcher.ask(interaction, UPLOAD)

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
        change = self._pending.look(interaction, ticket)
        assert isinstance(change, Replace) and change.saved.world
        record, ctx = await self.dispatcher.read(interaction, secrets=True)
        await self._propose(interaction, record, ctx, AdoptWorld(change.saved.world))

    @handles(controls.import_page)
    async def show(self, interaction: Interaction, ticket: str, page: int = 0) -> None:
        change = self._pending.look(interaction, ticket)
        await self.dispatcher.show(
            interaction, lambda record, ctx: _preview(record, ctx, change, ticket, page), in_place=True
        )

    async def _draft(self, interaction: Interaction, ticket: str) -> tuple[Draft, Context]:
        draft = self._pending.look(interaction, ticket)
        assert isinstance(draft, Draft)
        _, ctx = await self.dispatcher.read(interaction, in_place=True)
        return draft, ctx

    @handles(controls.import_ask)
    async def ask(self, interaction: Interaction, ticket: str) -> None:
        draft, ctx = await self._draft(interaction, ticket)
        if form := gaps_form(ctx, draft, ticket):
            await self.dispatcher.ask(interaction, form)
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
        with self._pending.claim(interaction, ticket) as change:
            try:
                await self.dispatcher.play(
                    interaction, ImportMembers(change) if isinstance(change, Draft) else change
                )
            except PreviewOutdated as outdated:
                await self._propose(
                    interaction,
                    *await self.dispatcher.read(interaction, secrets=True),
                    change,
                    str(outdated),
                )


def _preview(record: PartyRecord, ctx: Context, change: Proposal, ticket: str, page: int) -> Card:
    if isinstance(change, Draft):
        return imports.characters(record, ctx, change, ticket, page)
    if isinstance(change, AdoptRules):
        return imports.house_rules(record, change.house, ticket, page)
    if isinstance(change, AdoptWorld):
        return worlds.preview(record, change.saved.index, ticket)
    return imports.whole_party(record, ctx, change.saved, ticket)
