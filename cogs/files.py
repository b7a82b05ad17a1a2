"""Importing and exporting characters, house rules and whole parties."""

import io
from dataclasses import dataclass
from typing import Literal

from discord import Attachment, File, Interaction

from bot.cards import imports
from bot.cards.card import Button, Card
from bot.cards.message import answers, blank, form
from bot.cards.reply import NETWORK_ERRORS, Reply
from bot.cards.table import Table, call_of
from bot.cards.travel import present
from bot.play.desk import NoParty
from bot.play.game import Game
from bot.play.house import AdoptRules
from bot.play.muster import Draft
from bot.play.pending import Pending
from bot.play.saved import Restore, Saved, write_saved
from bot.play.turn import Pressed
from bot.play.uploads import HouseRules, read_upload
from bot.rules.refusal import Refusal
from bot.rules.roster import require_gm
from bot.rules.run import Run
from bot.sheets.house_file import write_house_file
from bot.sheets.roster_file import write_roster
from bot.sheets.sheet import Reading
from bot.sheets.upload import check_length
from cogs.base import TableCog, handles
from cogs.checks import FIELDS_ON_A_FORM

Export = Literal["party", "roster", "rules"]
Deed = Draft | AdoptRules | Restore


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a file would do, and the journal entry at which that was shown."""

    deed: Deed
    stamp: int


class Files(TableCog):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._pending: Pending[Proposal] = Pending()

    async def receive(self, interaction: Interaction, file: Attachment, player: int | None) -> None:
        """Read a file and ask before applying it. A whole party goes straight into an empty channel."""
        Reply.to(interaction)
        check_length(file.size)
        try:
            data = await file.read()
        except NETWORK_ERRORS:
            raise Refusal("I could not fetch that file from Discord. Please send it again.") from None
        content = await self.table.desk.worker.run(read_upload, file.filename, data)
        try:
            game, run = await self.table.read(interaction)
        except NoParty:
            if not isinstance(content, Saved):
                raise
            await self.table.found(interaction, Restore(content), present)
        else:
            await self._propose(interaction, game, run, _deed(content, run, player))

    async def export(self, interaction: Interaction, what: Export | None) -> None:
        game, run = await self.table.read(interaction)
        card = Card("", "")
        match what or ("party" if run.by_gm else "roster"):
            case "party":
                require_gm(run, "export the whole party, which holds its secrets. Try what:roster")
                name, data = "party.json", write_saved(game)
                card.text = (
                    "The whole party. `/party import` sets it up in any channel. **Keep it from your "
                    "players:** it holds the seed of the dice and the pinned weather."
                )
            case "roster":
                if not run.company.living:
                    raise Refusal("The party has no living members to list. Add one with /party join.")
                name, data = "roster.csv", write_roster(run)
                card.text = "The roster. A GM can edit it in a spreadsheet and `/party import` it."
            case _:
                name, data = "house-rules.toml", write_house_file(run.settings.house)
                card.text = "The rules in force. A GM can edit the file and `/party import` it."
                if run.by_gm and run.settings.house:
                    card.buttons.append(Button("Back to the standard rules", "standard-rules"))
        await Reply.to(interaction).send(card, private=True, files=[File(io.BytesIO(data), name)])

    async def _propose(self, interaction: Interaction, game: Game, run: Run, deed: Deed) -> None:
        if not isinstance(deed, Draft):
            require_gm(run, deed.label)
        if isinstance(deed, AdoptRules):
            deed.require_possible(run)
        elif isinstance(deed, Restore):
            deed.require_room(game)
        ticket = self._pending.hold(call_of(interaction), Proposal(deed, game.marks.entry))
        await self.table.answer(interaction, game, _preview(game, run, deed, ticket, 0))

    @handles("standard-rules")
    async def offer_standard_rules(self, interaction: Interaction) -> None:
        await self._propose(interaction, *await self.table.read(interaction), AdoptRules(""))

    @handles("import-page")
    async def show(self, interaction: Interaction, ticket: str, page: str = "0") -> None:
        deed = self._pending.look(call_of(interaction), ticket).deed
        await self.table.show(
            interaction, lambda game, run: _preview(game, run, deed, ticket, int(page)), in_place=True
        )

    async def _draft(self, interaction: Interaction, ticket: str) -> tuple[Draft, Run]:
        draft = self._pending.look(call_of(interaction), ticket).deed
        assert isinstance(draft, Draft)
        _, run = await self.table.read(interaction, in_place=True)
        return draft, run

    @handles("import-ask")
    async def ask(self, interaction: Interaction, ticket: str) -> None:
        draft, run = await self._draft(interaction, ticket)
        fields = [
            blank(
                gap.id,
                f"{gap.label}{' in feet' * (gap.field == 'speed')}: {draft.entries[gap.row].sheet.name}",
                hint="Blank for the usual. " * (not gap.needed) + gap.reason[0].upper() + gap.reason[1:],
                most=40,
                required=gap.needed,
            )
            for gap in draft.gaps(run)[:FIELDS_ON_A_FORM]
        ]
        if fields:
            await Reply.to(interaction).open(form("What the file lacks", f"import-fill:{ticket}", *fields))
        else:
            await self.show(interaction, ticket)

    @handles("import-fill")
    async def fill(self, interaction: Interaction, ticket: str) -> None:
        draft, run = await self._draft(interaction, ticket)
        draft.fill(run, answers(interaction))
        await self.show(interaction, ticket)

    @handles("import-skip")
    async def skip(self, interaction: Interaction, ticket: str) -> None:
        draft, run = await self._draft(interaction, ticket)
        draft.skip_gaps(run)
        await self.show(interaction, ticket)

    @handles("import-cancel")
    async def cancel(self, interaction: Interaction, ticket: str) -> None:
        with self._pending.claim(call_of(interaction), ticket):
            card = Card("", "Cancelled. Nothing was changed.")
            await Reply.to(interaction, in_place=True).send(card, private=True, in_place=True)

    @handles("import")
    async def confirm(self, interaction: Interaction, ticket: str) -> None:
        with self._pending.claim(call_of(interaction), ticket) as proposal:
            deed = proposal.deed
            if isinstance(deed, Draft):
                _, run = await self.table.read(interaction, private=False)
                await self.table.play(interaction, deed.order(run))
            else:
                # A GM agreed to lose the party as it stood, not whatever has been played since.
                pressed = Pressed("moved", proposal.stamp) if isinstance(deed, Restore) else None
                await self.table.play(interaction, deed, pressed)


def _deed(content: Reading | HouseRules | Saved, run: Run, player: int | None) -> Deed:
    if isinstance(content, Reading):
        return Draft.of(content, run, player)
    return Restore(content) if isinstance(content, Saved) else AdoptRules(content.house)


def _preview(game: Game, run: Run, deed: Deed, ticket: str, page: int) -> Card:
    if isinstance(deed, Draft):
        return imports.characters(game, run, deed, ticket, page)
    if isinstance(deed, AdoptRules):
        return imports.house_rules(run, deed.house, ticket, page)
    return imports.whole_party(game, run, deed.saved, ticket)
