import io
import random

import pytest
from PIL import Image

from bot.pictures.png import png_of


@pytest.mark.parametrize("size", [(1, 1), (7, 32), (900, 101)])
def test_a_file_is_sound_and_holds_every_pixel_as_it_was(size):
    image = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    Image.open(io.BytesIO(png_of(image))).verify()  # which checks each chunk's CRC
    assert Image.open(io.BytesIO(png_of(image))).tobytes() == image.tobytes()
