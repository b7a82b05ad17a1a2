"""Why the clock has stopped, or a tick is held, in plain text."""

from collections.abc import Sequence

from bot.play.holds import Hold
from bot.rules.bounds import MOST_DAYS
from bot.rules.words import listed

_REASONS = {
    "arrived": "The party has arrived.",
    "encounter": "An encounter needs the GM.",
    "exhausted": "{who} {be} exhausted.",
    "badly-exhausted": "{who} {be} badly exhausted, and more could kill them.",
    "collapsed": "{who} {have} collapsed.",
    "died": "{who} {be} dead.",
    "nobody-can-walk": "Nobody is on their feet.",
    "no-progress": "A whole day has passed without progress.",
    "capsized": "Everyone is in the water.",
    "interrupted": "The march was interrupted.",
    "want-ahead": "{ordeal} is about to do harm.",
    "exposure-ahead": "{ordeal} is about to harm {whom}, who {have} collapsed.",
    "member-left": "Someone whom the clock was waiting for has left.",
    "too-many-days": f"One order covers at most {MOST_DAYS} days.",
    "too-many-events": "That is as much as one card can tell.",
    "something-here": "The party has come upon something.",
    "way-blocked": "The way is blocked.",
    "ruling": "A ruling is waiting for the GM.",
    "no-course": "The party has no course, and nobody has voted for a direction.",
    "scene": "A scene is running.",
}


def hold_words(hold: Hold, names: Sequence[str] = ()) -> str:
    """A stored hold names nobody, so that it has nothing for /privacy to erase."""
    who, (be, have) = listed(list(names), 3), ("are", "have") if len(names) > 1 else ("is", "has")
    return _REASONS[hold.reason].format(
        ordeal=hold.ordeal, who=who or "Someone", whom=who or "someone", be=be, have=have
    )
