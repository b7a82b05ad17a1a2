"""Reading a hex map from a file. This is a job for the worker."""

from collections.abc import Mapping

from bot.files.decoding import check_size, decode
from bot.files.maps import hex_table, text_mapper, worldographer
from bot.files.maps.draft import MapDraft
from bot.files.maps.meanings import Meanings
from bot.rules.refusal import Refusal

_CANNOT_BE_READ = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF"): "a picture, which I cannot read hexes from",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or an archive",
}


def read_map(terrains: Mapping[str, str], filename: str, data: bytes) -> MapDraft:
    """Return the map in a file. `terrains` has the party's terrain for each spelling."""
    check_size(data)
    for starts, what in _CANNOT_BE_READ.items():
        if data.startswith(starts):
            raise Refusal(f"That is {what}. Send Text Mapper's text, Worldographer's .wxx, or a CSV file.")
    meanings = Meanings(terrains)
    text = worldographer.unpack(data) if data.startswith(worldographer.PACKED) else decode(data)
    if worldographer.is_map(text):
        sketch = worldographer.read(text)
    elif hex_table.is_table(text):
        sketch = hex_table.read(text)
    else:
        sketch = text_mapper.read(text, meanings)
    return sketch.finish(meanings)
