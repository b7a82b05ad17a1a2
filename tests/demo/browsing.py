import os

import pytest

from bot.demo.camera import find_chromium

needs_chromium = pytest.mark.skipif(
    find_chromium() is None and not os.environ.get("CI"), reason="Chromium is not installed"
)
