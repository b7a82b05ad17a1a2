"""Sending files to the bot, and taking the ones that it sends."""

import pickle

import pytest

from bot.play.worker import Worker


@pytest.fixture
def worker_in_process(monkeypatch):
    """Spare each test the start of a process. Jobs and their results must still survive the crossing."""

    async def run(self, job, *arguments):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        return pickle.loads(pickle.dumps(job(*arguments)))

    monkeypatch.setattr(Worker, "run", run)


async def send(table, name, content, by="gm", **options):
    data = content.encode() if isinstance(content, str) else content
    return await table.do("party import", by, file=(name, data), **options)


async def exported(table, what, by="gm", channel=None):
    seen = await table.do("party export", by, channel, what=what)
    assert seen.private
    return await seen.files[0].read()
