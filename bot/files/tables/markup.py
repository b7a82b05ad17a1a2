"""A row's text without the markup of Markdown, Obsidian, Foundry, 5etools or HTML. Tables keep [[ ]]."""

import html
import re

from bot.files.decoding import composed
from bot.rules.words import one_line

_INSIDE = r"[^\[\]]{0,200}+"
_LABEL = r"\{([^{}]{1,200}+)\}"
_PART, _REST = r"[^{}|]{1,200}+", r"[^{}]{0,200}+\}"
_TAG = rf"\{{@\w{{1,20}} ({_PART}){_REST}"

# Foundry's secrets, and the comments of HTML and Obsidian, become spoilers as Discord writes them.
_HTML = (
    (r"(?s)<section[^<>]{0,200}\bsecret\b[^<>]{0,200}+>(.{0,2000}?)</section>", r" ||\1|| "),
    (r"<!--(.{0,2000}?)-->", r"||\1||"),
    (r"(?i)</?(?:p|br|li|div|tr|td|h\d)\b[^<>]{0,300}+>", " "),
    (r"</?[a-zA-Z][a-zA-Z0-9]*+(?:\s[^<>]{0,300}=[^<>]{0,300}+)?/?>", ""),
)
_OBSIDIAN_COMMENTS = ((r"%%(.{0,2000}?)%%", r"||\1||"),)
_ESCAPES = ((r"\\([^\w\s])", r"\1"),)
_OBSIDIAN_ROLLS = ((r"`dice(?:-mod)?: ?([^`|]{1,200}+)(?:\|[^`]{0,100})?`", r"\1"),)
_LINKS = (
    # Foundry's links and inline rolls.
    (rf"@(?:RollTable\[{_INSIDE}|UUID\[(?=[^\[\]]{{0,200}}RollTable\.){_INSIDE})\]{_LABEL}", r"[[\1]]"),
    (rf"@RollTable\[({_INSIDE})\]", r"[[\1]]"),
    (rf"[@&]\w{{1,20}}\[{_INSIDE}\]{_LABEL}", r"\1"),
    (rf"[@&]\w{{1,20}}\[({_INSIDE})\]", r"\1"),
    (rf"\[\[(?:/\w{{1,20}} )?(\d*+[dD][\d%][-+*\d dD]*+)(?:#{_INSIDE})?\]\](?:{_LABEL})?", r"\1"),
    (rf"\[\[/\w{{1,20}} ({_INSIDE})\]\](?:{_LABEL})?", r"\1"),
    # Obsidian's links to a block, to a heading, or under another label, and then Markdown's.
    (rf"\[\[[^\[\]#^]{{0,200}}+[#^]++([^\[\]|]{{1,200}}+)(?:\|{_INSIDE})?\]\]", r"[[\1]]"),
    (rf"\[\[[^\[\]|]{{1,200}}+\|({_INSIDE})\]\]", r"\1"),
    (rf"\[({_INSIDE})\]\(#[^()]{{0,300}}+\)", r"[[\1]]"),
    (rf"!?\[({_INSIDE})\]\([^()]{{0,300}}+\)", r"\1"),
)
# Such as {@creature wolf|MM|wolves}. One tag may stand inside another.
_FIVE_ETOOLS = (
    (rf"\{{@table ({_PART}){_REST}", r"[[\1]]"),
    (rf"\{{@dc ({_PART}){_REST}", r"DC \1"),
    (rf"\{{@(?:creature|item|spell|condition|hazard) {_PART}\|(?:{_PART})?\|({_PART}){_REST}", r"\1"),
    (_TAG, r"\1"),
    (_TAG, r"\1"),
)
_EMPHASIS = ((r"\*\*++|__++|`|(?<![\w*])[*_](?=\w)|(?<=[\w.!?)])[*_](?![\w*])", ""),)
# In order, each with the signs of which a text must have one for it to be tried.
_REWRITES = [
    (re.compile(signs), [(re.compile(pattern), replacement) for pattern, replacement in rewrites])
    for signs, rewrites in (
        ("<", _HTML),
        ("%%", _OBSIDIAN_COMMENTS),
        (r"\\", _ESCAPES),
        ("`", _OBSIDIAN_ROLLS),
        (r"\[", _LINKS),
        (r"\{@", _FIVE_ETOOLS),
        ("[*_`]", _EMPHASIS),
    )
]
_MARKED = re.compile(r"[\[<&*_`\\{%]")

_SECRET = re.compile(r"\|\|([^|]++)\|\||\((?:GM|DM|Secret): ([^()]++)\)|(?<=[.;!?] )(?:GM|DM|Secret): (.+)")


def split_secrets(text: str) -> tuple[str, str]:
    """Return what may be read aloud of a plain row, and what its writer marked as the GM's alone."""
    secrets = ["".join(parts) for parts in _SECRET.findall(text)]
    aloud = secrets and one_line(_SECRET.sub(" ", text))
    return (re.sub(r" (?=[.,;])", "", aloud), one_line(" ".join(secrets))) if aloud else (text, "")


def without_markup(text: str) -> str:
    if _MARKED.search(text):
        for signs, rewrites in _REWRITES:
            if signs.search(text):
                for pattern, replacement in rewrites:
                    text = pattern.sub(replacement, text)
        text = html.unescape(text).replace("**", "")
    return one_line(composed(text))
