"""Real time, as discord.py reads it, so that a simulated Discord can move it."""

import discord


def clock() -> float:
    return discord.utils.utcnow().timestamp()
