"""Whom the demo's server answers, and what it does with a request that its page would not make."""

import pytest
import pytest_asyncio
from yarl import URL

from bot.demo.stage import staged
from tests.demo.tab import opened

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def tab():
    async with staged() as stage, opened(stage) as tab:
        yield tab


async def test_the_page_is_on_loopback_under_a_policy_that_allows_only_its_own_files(tab):
    assert URL(tab.url).host == "127.0.0.1"
    async with tab.http.get("/") as response:
        assert "<title>Hardtack" in await response.text()
        policy = dict(
            rule.split(maxsplit=1) for rule in response.headers["Content-Security-Policy"].split(";")
        )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert {sources for name, sources in policy.items() if name.endswith("-src")} == {"'none'", "'self'"}


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.invalid", "Host": "elsewhere.invalid"},
    ],
)
async def test_another_origin_or_host_can_neither_act_nor_read(tab, headers):
    async with tab.http.post("/do/sit", json={"seat": "Tam"}, headers=headers) as response:
        assert response.status == 403
    async with tab.http.get("/state", headers=headers) as response:
        assert response.status == (403 if headers else 200)
    assert (await tab.look())["seat"] != "Tam"


@pytest.mark.parametrize("path", ["/page/%2e%2e/server.py", "/page/", "/attachments/1/2/none.png"])
async def test_only_the_pages_own_files_are_served(tab, path):
    async with tab.http.get(URL(path, encoded=True)) as response:
        assert response.status == 404


async def test_an_uploaded_page_is_only_ever_a_download(tab):
    await tab.do("send", text="look", file={"filename": "a page.html", "base64": "PGI+"})
    (attachment,) = (await tab.look())["messages"][-1]["attachments"]
    async with tab.http.get(URL(attachment["url"]).path) as response:
        assert (await response.read(), response.content_type) == (b"<b>", "application/octet-stream")
        assert response.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    ("action", "body"), [("view", "{}"), ("sit", "{"), ("sit", "[]"), ("sit", "{}"), ("sit", '{"seat": 1}')]
)
async def test_a_malformed_request_is_refused(tab, action, body):
    async with tab.http.post(f"/do/{action}", data=body, headers={"Origin": tab.url}) as response:
        assert response.status == 400


@pytest.mark.parametrize(
    ("action", "details", "cause"),
    [
        ("sit", {"seat": "Nobody"}, "no such seat"),
        ("enter", {"channel": "nowhere"}, "no such channel"),
        ("press", {"message": "1", "id": "roll"}, "no longer here"),
        ("submit", {"entered": {}}, "form has closed"),
        ("jump", {}, "/travel schedule"),
        ("send", {"text": "/check die:99"}, "20"),
        ("send", {"text": "/party create\n/party crate"}, "no command"),
        ("send", {"text": "x" * 2001}, "2000"),
    ],
)
async def test_what_cannot_be_done_is_explained_and_changes_nothing(tab, action, details, cause):
    before = await tab.look()
    assert cause in (await tab.attempt(action, **details))["problem"]
    assert await tab.look() == before
