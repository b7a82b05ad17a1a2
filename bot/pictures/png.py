"""Writing a picture as a PNG file.

Pillow tries several filters on every row, which takes longer than all the drawing. These pictures are flat
colours and repeated tiles, which pack smaller with no filter at all.
"""

import struct
import zlib

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2
_NO_FILTER = b"\0"
_ROWS_AT_ONCE = 32  # so that no second copy of the whole picture is held


def png_of(image: Image.Image) -> bytes:
    """Return the file of an RGB image."""
    packer, packed = zlib.compressobj(level=1), []
    for top in range(0, image.height, _ROWS_AT_ONCE):
        pixels = image.crop((0, top, image.width, min(top + _ROWS_AT_ONCE, image.height))).tobytes()
        for start in range(0, len(pixels), row := 3 * image.width):
            packed.append(packer.compress(_NO_FILTER + pixels[start : start + row]))
    header = struct.pack(">IIBBBBB", image.width, image.height, _BITS, _RGB, 0, 0, 0)
    data = b"".join([*packed, packer.flush()])
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
