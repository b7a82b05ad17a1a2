"""What a browser fetches by path: the page's own files, its fonts, and the channel's attachments."""

from dataclasses import dataclass
from pathlib import Path

import simcord

from bot.demo.simulator import FONTS, attachment_at

PAGE = Path(__file__).with_name("page")
# Not `mimetypes`, which on Windows can call a script plain text. Anything else is only ever downloaded.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
FILES = {
    f"/page/{path.relative_to(PAGE).as_posix()}": path for path in PAGE.rglob("*") if path.suffix in TYPES
}
FILES |= {f"/fonts/{name}": path for name, path in FONTS.items()}


@dataclass(frozen=True)
class Asset:
    body: bytes
    content_type: str


def asset_at(env: simcord.Env, path: str) -> Asset | None:
    """Return what is at a URL's path. An attachment is never given a type that a browser would run."""
    if file := FILES.get(path):
        return Asset(file.read_bytes(), TYPES[file.suffix])
    if (body := attachment_at(env, path)) is not None:
        return Asset(body, "image/png" if path.endswith(".png") else "application/octet-stream")
    return None
