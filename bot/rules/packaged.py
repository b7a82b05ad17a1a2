"""The TOML files that are installed beside the code."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def packaged_toml(package: str, name: str) -> dict[str, Any]:
    """Return a file's tables, which must not be changed."""
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))
