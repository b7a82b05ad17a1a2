"""What previews can make the bot hold in memory."""

from itertools import count
from types import SimpleNamespace

import pytest

from bot.delivery import pending
from bot.delivery.pending import Pending
from bot.rules.refusal import Refusal

_ids = count(1)


def in_a_new_channel(user):
    return SimpleNamespace(id=next(_ids), channel_id=next(_ids), user=SimpleNamespace(id=user))


def test_large_previews_push_out_each_other_and_leave_small_ones(monkeypatch):
    monkeypatch.setattr(pending, "MOST_BYTES", 2500)
    held, neighbour = Pending(), in_a_new_channel(user=1)
    small = held.hold(neighbour, "a roster")
    senders = [in_a_new_channel(user=2) for _ in range(10)]
    tickets = [held.hold(sender, "x" * 1000) for sender in senders]

    assert held.look(neighbour, small) == "a roster"
    for sender, ticket in zip(senders[:-2], tickets, strict=False):
        with pytest.raises(Refusal, match="no longer have"):
            held.look(sender, ticket)
    assert held.look(senders[-2], tickets[-2]) == held.look(senders[-1], tickets[-1]) == "x" * 1000


def test_a_preview_that_is_larger_than_all_the_room_can_still_be_confirmed(monkeypatch):
    monkeypatch.setattr(pending, "MOST_BYTES", 10)
    held, sender = Pending(), in_a_new_channel(user=1)
    with held.claim(sender, held.hold(sender, "x" * 1000)) as change:
        assert change == "x" * 1000
