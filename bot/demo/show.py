"""Running the demo."""


async def show(*, text: bool, open_browser: bool) -> None:
    raise NotImplementedError
