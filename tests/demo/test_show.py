import asyncio
import os
import re
import signal
import sys

import pytest

from bot.cards.card import escape
from bot.demo.transcript import plain


@pytest.fixture
def demo(tmp_path, pytestconfig):
    """Start `hardtack demo` where both the environment and .env name a database."""
    (tmp_path / ".env").write_text(f"DATABASE_URL=sqlite:///{tmp_path}/dotenv.db\nSHARD_IDS=7\n")
    environment = os.environ | {
        "DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
        "TMPDIR": str(tmp_path),
        "PYTHONPATH": str(pytestconfig.rootpath),
        "PYTHONIOENCODING": "utf-8",
    }
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    command = (sys.executable, "-c", "from bot.cli import main; main()", "demo")
    return lambda flag: asyncio.create_subprocess_exec(*command, flag, cwd=tmp_path, env=environment, **pipes)


async def test_the_text_demo_prints_a_readable_journey_and_touches_no_real_database(demo, tmp_path):
    process = await demo("--text")
    output, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    text = output.decode()
    assert "forced march" in text and "Qasr Well" in text and "GM: GM" in text
    assert not re.search(r"\\|\*\*|`|<[@t/]", text)
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_ctrl_c_ends_the_demo_quietly_and_leaves_nothing_behind(demo, tmp_path):
    process = await demo("--no-browser")
    assert b"http://127.0.0.1:" in await process.stdout.readuntil(b"Ctrl-C")
    process.send_signal(signal.SIGINT)
    _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_plain_text_drops_the_styles_and_keeps_what_a_user_typed():
    typed = "**x** _y_ [z] @all"
    assert plain(f"**{escape(typed)}** is `here`: </party join:1>") == f"{typed} is here: /party join"
