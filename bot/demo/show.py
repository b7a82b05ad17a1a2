"""Running the demo, in a browser or as text."""

import asyncio
import contextlib
import io
import sys
import webbrowser
from datetime import UTC, datetime

from bot.demo import stand_ins
from bot.demo.opening import play_opening
from bot.demo.server import serve
from bot.demo.stage import GM, Stage, staged
from bot.demo.transcript import transcribe

MOVES_IN_TEXT = 60

WELCOME = """\
Hardtack is running against a simulated Discord, at this address on your own machine:

    {url}

Nothing is saved. Ctrl-C ends the demo."""


async def show(*, text: bool, open_browser: bool) -> None:
    """Play the demo until it ends or is interrupted."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has the cards' symbols
    async with staged(datetime.now(UTC)) as stage:
        await play_opening(stage)
        if text:
            await _print_journey(stage)
            return
        async with serve(stage) as url:
            print(WELCOME.format(url=url), flush=True)
            with contextlib.suppress(asyncio.CancelledError):  # Ctrl-C is the usual way out
                if open_browser:
                    # In a thread, since a browser that runs in the terminal does not return.
                    await asyncio.to_thread(webbrowser.open, url)
                await asyncio.Event().wait()


async def _print_journey(stage: Stage) -> None:
    """Play on to the end of the route, and print the channel."""
    for _ in range(MOVES_IN_TEXT):
        route = (await stage.record()).party.journey.route
        if route is None or route.finished:
            break
        await stand_ins.move(stage)
    await stage.run(GM, "/party status")
    print("A journey played by the real bot in a simulated Discord. Buttons are in [brackets].")
    for card in stage.cards():
        print(f"\n{transcribe(card, stage.names)}")
