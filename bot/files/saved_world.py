"""A world as a zip file, alone or with one of its parties. Writing and reading are jobs for the worker."""

import io
import zipfile
import zlib
from dataclasses import dataclass, replace

from bot.files.decoding import is_zip
from bot.play.action import ActionScope, AdminAction
from bot.play.events import WorldImported
from bot.play.preview import require_as_shown
from bot.play.world import (
    LONGEST_WORLD,
    MOST_PACKED,
    DamagedWorld,
    StoredParts,
    dump_value,
    load_value,
    unpack,
)
from bot.rules.bounds import PartId
from bot.rules.context.seasons import follow_calendar
from bot.rules.hexes import HexMap
from bot.rules.refusal import Refusal
from bot.rules.state.encounters import EncounterTable
from bot.rules.state.world import World
from bot.rules.travel.encounters.links import outline, require_finite

INDEX, PARTY = "world.json", "party.json"
LONGEST_INDEX = 1_000_000
DAMAGED = "That saved world has been changed or damaged, or is from a newer version of Hardtack."


@dataclass(frozen=True, slots=True)
class SavedWorld:
    index: World
    parts: dict[PartId, bytes]  # packed, as they are stored

    def put_in(self, scope: ActionScope) -> None:
        scope.record.world.parts.packed |= self.parts
        found = self.index.discoveries if self.index.discoveries.origin else scope.ctx.world.discoveries
        scope.ctx.world = replace(self.index, discoveries=found)
        follow_calendar(scope.ctx.party, self.index.calendar)


def write_world(world: SavedWorld, party: bytes | None) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if party:
            archive.writestr(PARTY, party)
        archive.writestr(INDEX, dump_value(world.index))
        for id, packed in world.parts.items():
            archive.writestr(f"parts/{id}.json", unpack(packed))
    return file.getvalue()


def holds_a_world(data: bytes) -> bool:
    """A spreadsheet is a zip file too. Its names are not compressed, so it need not be opened."""
    return is_zip(data) and INDEX.encode() in data


def read_world(data: bytes) -> tuple[SavedWorld, bytes | None]:
    """Return the world in an export, trusting none of it, and any party that is with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(archive)
    except (zipfile.BadZipFile, zlib.error, DamagedWorld, KeyError, EOFError, RuntimeError) as error:
        raise Refusal(f"{DAMAGED} Export it again.") from error


def _read(archive: zipfile.ZipFile) -> tuple[SavedWorld, bytes | None]:
    # zipfile would unpack any other method whole, whatever size the archive declares.
    if {member.compress_type for member in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Refusal("That file has been zipped again in a way that I do not read. Zip it with Deflate.")
    # Someone who unpacks the file and zips it again often leaves all of it in a folder.
    files = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}
    too_long = files[INDEX].file_size > LONGEST_INDEX
    if too_long or sum(member.file_size for member in archive.infolist()) > LONGEST_WORLD + 2 * LONGEST_INDEX:
        raise Refusal("That file unpacks to far more than the largest world does. Export it again.")
    index, parts = load_value(archive.read(files[INDEX]), World), StoredParts()
    for id in index.parts:
        if parts.keep(archive.read(files[f"{id}.json"])) != id:
            raise DamagedWorld
    found, corners = index.discoveries, parts.read(index.map.part, HexMap).corners if index.map else ()
    is_explored = index.map and index.map.origin == found.origin
    if not found.fit_a_map_with(*corners if is_explored else ()):
        raise DamagedWorld
    for heading in index.tables:
        if heading.outline != outline(heading.name, parts.read(heading.part, EncounterTable).rows):
            raise DamagedWorld
    require_finite([heading.outline for heading in index.tables])
    if sum(map(len, parts.packed.values())) > MOST_PACKED:
        raise Refusal("That file holds more than the largest world does. Export it again.")
    return SavedWorld(index, parts.packed), archive.read(files[PARTY]) if PARTY in files else None


@dataclass(frozen=True)
class AdoptWorld(AdminAction):
    """Put a saved world in the place of the party's, which its preview showed as `replacing`."""

    label = "import a world"
    saved: SavedWorld
    replacing: World | None = None

    def arrange(self, scope: ActionScope) -> None:
        require_as_shown(self.replacing, scope.ctx.world)
        self.saved.put_in(scope)
        scope.ctx.emit(WorldImported())
