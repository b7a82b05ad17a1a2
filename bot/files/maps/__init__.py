"""Reading a hex map from a file. This is a job for the worker."""

from collections.abc import Mapping

from bot.files.decoding import text_of
from bot.files.maps import hex_table, text_mapper, worldographer
from bot.files.maps.draft import MapDraft
from bot.files.maps.meanings import Meanings

FORMATS = "Send Text Mapper's text, Worldographer's .wxx, or a CSV file."


def read_map(terrains: Mapping[str, str], filename: str, data: bytes) -> MapDraft:
    """Return the map in a file. `terrains` has the party's terrain for each spelling."""
    meanings = Meanings(terrains)
    text = worldographer.unpack(data) if data.startswith(worldographer.PACKED) else text_of(data, FORMATS)
    if worldographer.is_map(text):
        sketch = worldographer.read(text)
    elif hex_table.is_table(text):
        sketch = hex_table.read(text)
    else:
        sketch = text_mapper.read(text, meanings)
    return sketch.finish(meanings)
