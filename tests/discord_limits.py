"""The limits that Discord puts on a request and simcord does not. Every `tabletop` is held to them."""

from simcord.components import walk_components

SELECT, TEXT_INPUT, FILE_UPLOAD = 3, 4, 19


def check_requests(requests):
    for request in requests:
        if isinstance(request.json, dict):
            check_body(request.json.get("data") or request.json)


def check_body(body):
    """Check a message, a form or the answer to an autocomplete."""
    choices = body.get("choices", ())
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, choice
    for file in body.get("attachments") or ():
        assert len(file.get("description") or "") <= 1024, file
    for component in walk_components(body.get("components") or []):
        _check_component(component)


def _check_component(component):
    kind, most = component["type"], component.get("max_values", 1)
    if kind in (SELECT, FILE_UPLOAD) and component.get("required"):
        assert component.get("min_values", 1) >= 1, component
    if kind == SELECT:
        options = component["options"]
        assert sum(bool(option.get("default")) for option in options) <= most <= len(options), component
    elif kind == TEXT_INPUT:
        assert len(component.get("value", "")) <= component.get("max_length", 4000), component
