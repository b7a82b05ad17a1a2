"""Sending files to the bot, and taking the ones that it sends."""


async def send(table, name, content, by="gm", **options):
    data = content.encode() if isinstance(content, str) else content
    return await table.do("party import", by, file=(name, data), **options)


async def exported(table, what, by="gm", channel=None):
    seen = await table.do("party export", by, channel, what=what)
    assert seen.private
    return await seen.files[0].read()
