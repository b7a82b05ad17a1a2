"""What a reader has found in a file, in the file's own words, and how that becomes a map."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from bot.files.maps.draft import USUAL_MILES, MapDraft, Question, placeholder
from bot.files.maps.meanings import Meanings, Way
from bot.rules.hexes import MOST_HEXES, Cell, Hex, HexMap
from bot.rules.hexes.geometry import HIGHEST_NUMBER
from bot.rules.hexes.hex_map import LONGEST_NOTE, MOST_PLACES, require_size
from bot.rules.hexes.links import lay_river, lay_road
from bot.rules.refusal import Refusal
from bot.rules.words import DISTURBING, LONGEST_NAME, counted, is_blank, listed, one_line

MOST_QUESTIONS = 40
MOST_DESCRIPTIONS = 3_000  # that differ
MOST_LABELS = 2 * MOST_PLACES  # names and features that differ, some of which make no place
MOST_STEPS = 60_000  # of all roads and rivers
USUAL_TERRAIN = "plains"
_WATER = ("ocean", "lake")


@dataclass(frozen=True, slots=True)
class Grid:
    """How a file's hexes are laid out, where that is not as ours are."""

    in_rows: bool = False  # they have pointed tops, and the map must be turned
    even_first: bool = False  # the even columns stand higher, or the even rows further left

    def hex(self, column: int, row: int) -> Hex:
        if self.in_rows:
            return Hex(self.even_first - row, column)
        return Hex(column + self.even_first, row)


@dataclass(slots=True)
class Sketch:
    source: str
    grid: Grid = field(default_factory=Grid)
    miles: float = USUAL_MILES
    descriptions: dict[Hex, str] = field(default_factory=dict)
    features: dict[Hex, str] = field(default_factory=dict)  # which may name a site, and never a terrain
    names: dict[Hex, str] = field(default_factory=dict)
    notes: dict[Hex, list[str]] = field(default_factory=dict)
    ways: list[tuple[Way, list[Hex]]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    _steps: int = 0

    def describe(self, at: Hex, description: str) -> None:
        earlier = self.descriptions.get(at)
        self.descriptions[at] = f"{description} {earlier}"[:200] if earlier else description[:200]
        if len(self.descriptions) > MOST_HEXES:
            raise Refusal(f"A map can have at most {MOST_HEXES:,} hexes, and that one has more.")

    def name(self, at: Hex, name: str) -> None:
        """Name a hex. A second name, and the whole of one that is too long, go in its note."""
        name = one_line(name[:LONGEST_NOTE])
        if is_blank(name) or self.names.get(at) == name:
            return
        if at in self.names or len(name) > LONGEST_NAME:
            self.note(at, name)
        self.names.setdefault(at, name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…")

    def note(self, at: Hex, note: str) -> None:
        if note := DISTURBING.sub(" ", note.replace("\r\n", "\n")).strip():
            self.notes.setdefault(at, []).append(note)

    def allow_for(self, stops: Iterable[Hex]) -> None:
        """Count the steps of a road or a river before they are worked out."""
        self._steps += sum(max(1, start.distance(end)) for start, end in pairwise(stops))
        if self._steps > MOST_STEPS:
            raise Refusal(f"A map's roads and rivers can run for at most {MOST_STEPS:,} hexes in all.")

    def finish(self, meanings: Meanings) -> MapDraft:
        if not self.descriptions:
            raise Refusal(
                "I found no hexes in that file. Send Text Mapper's lines, such as 0101 forest, "
                "Worldographer's .wxx, or a CSV file with the columns hex, terrain, name and note."
            )
        across, down = self._shift()
        remarks = self._renumbering(across, down) + self.remarks
        cells, questions = self._cells(meanings, remarks)
        self._add_places(cells, meanings, remarks)
        for way, chain in self.ways:
            ends = [cells[at].terrain if at in cells else None for at in (chain[0], chain[-1])]
            from_the_sea = ends[0] == "ocean" and ends[1] not in _WATER
            (lay_road if way == "road" else lay_river)(cells, chain[::-1] if from_the_sea else chain)
        if self.left_out:
            remarks.append(f"Left out: {listed([what[:40] for what in dict.fromkeys(self.left_out)])}.")
        if across or down:
            cells = {Hex(at.column + across, at.row + down): cell for at, cell in cells.items()}
        return MapDraft(self.source, HexMap.of(self.miles, cells), questions, remarks)

    def _shift(self) -> tuple[int, int]:
        """Return what to add to columns and rows so that each has a number. Odd columns must stay odd."""
        columns, rows = (range(min(each), max(each) + 1) for each in zip(*self.descriptions, strict=True))
        require_size(len(columns), len(rows))
        fits = [numbers.start >= 0 and numbers[-1] <= HIGHEST_NUMBER for numbers in (columns, rows)]
        across = 0 if fits[0] and not self.grid.in_rows else 2 * ((2 - columns.start) // 2)
        if columns[-1] + across > HIGHEST_NUMBER:
            across -= 2
        # Where the columns must move, a first row of 00 goes too, so that the map starts at 0101.
        from_one = not fits[1] or (rows.start == 0 and (self.grid.even_first or self.grid.in_rows))
        return across, 1 - rows.start if from_one else 0

    def _renumbering(self, across: int, down: int) -> list[str]:
        if self.grid.in_rows:
            return ["Its hexes have pointed tops, so it is turned and renumbered: its north is now east."]
        moves = {"column": across + self.grid.even_first, "row": down}
        changes = [f"{move:+} to each {what}" for what, move in moves.items() if move]
        return [f"Hexes are renumbered, by adding {listed(changes)}."] if changes else []

    def _cells(self, meanings: Meanings, remarks: list[str]) -> tuple[dict[Hex, Cell], list[Question]]:
        counts = Counter(self.descriptions.values())
        if len(counts) > MOST_DESCRIPTIONS:
            raise Refusal(f"That map describes its hexes in over {MOST_DESCRIPTIONS:,} different ways.")
        questions: dict[str, Question] = {}
        kinds = {}
        for description, count in counts.items():
            meaning = meanings.of(description)
            if word := meaning.unknown:
                questions.setdefault(word, Question(word, 0, meaning.terrain or USUAL_TERRAIN)).hexes += count
            if len(questions) > MOST_QUESTIONS:
                raise Refusal(
                    f"Over {MOST_QUESTIONS} of that map's terrains are unknown to me, such as "
                    f"{listed(list(questions)[:3])}. Use words such as forest, or add house terrains."
                )
            kinds[description] = Cell(placeholder(word) if word else meaning.terrain or "", site=meaning.site)
        cells = {at: kinds[description] for at, description in self.descriptions.items()}
        if bare := [at for at, cell in cells.items() if not cell.terrain]:
            cells |= {at: cells[at]._replace(terrain=_terrain_around(at, cells)) for at in bare}
            remarks.append(f"Hexes with no terrain take that of the land around them: {len(bare):,} in all.")
        return cells, sorted(questions.values(), key=lambda question: -question.hexes)

    def _add_places(self, cells: dict[Hex, Cell], meanings: Meanings, remarks: list[str]) -> None:
        if len({*self.names.values(), *self.features.values()}) > MOST_LABELS:
            raise Refusal(
                f"A map can have at most {MOST_PLACES:,} names and as many sites, and that has more."
            )
        site_of, is_caption = cache(meanings.site), cache(meanings.is_only_terrain)
        long_notes = captions = 0
        for at in sorted({*self.features, *self.names, *self.notes}):
            if at not in cells:
                self.left_out.append("what lies outside its hexes")
                continue
            note, site = "\n".join(self.notes.get(at, ())), site_of(self.features.get(at, ""))
            long_notes += len(note) > LONGEST_NOTE
            name = self.names.get(at, "")
            if is_caption(name):  # or it would stop the clock, as a place does
                name, captions = "", captions + 1
            cells[at] = cells[at]._replace(name=name, site=site or cells[at].site, note=note[:LONGEST_NOTE])
        if captions:
            remarks.append(f"Labels that only name a terrain are not taken for places: {captions:,} in all.")
        if long_notes:
            remarks.append(f"{counted(long_notes, 'note')} had to be cut to {LONGEST_NOTE:,} characters.")


def _terrain_around(at: Hex, cells: dict[Hex, Cell]) -> str:
    around = [cells[near].terrain for near in at.neighbours() if near in cells]
    dry = [terrain for terrain in around if terrain and terrain not in _WATER and terrain[0] != "?"]
    return max(dry, key=dry.count, default=USUAL_TERRAIN)
