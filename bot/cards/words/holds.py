"""Why the clock has stopped, or a tick is held, in plain text."""

from bot.play.holds import Hold
from bot.rules.bounds import MOST_DAYS

_REASONS = {
    "arrived": "The party has arrived.",
    "encounter": "An encounter needs the GM.",
    "exhausted": "Someone is exhausted.",
    "badly-exhausted": "Someone is badly exhausted, and more could kill them.",
    "collapsed": "Someone has collapsed.",
    "died": "Someone has died.",
    "nobody-can-walk": "Nobody is on their feet.",
    "no-progress": "A whole day has passed without progress.",
    "capsized": "Everyone is in the water.",
    "interrupted": "The march was interrupted.",
    "want-ahead": "{ordeal} is about to do harm.",
    "exposure-ahead": "{ordeal} is about to harm someone who has collapsed.",
    "member-left": "Someone whom the clock was waiting for has left.",
    "too-many-days": f"One order covers at most {MOST_DAYS} days.",
    "too-many-events": "That is as much as one card can tell.",
    "something-here": "The party has come upon something.",
    "way-blocked": "The way is blocked.",
    "ruling": "A ruling is waiting for the GM.",
    "no-course": "The party has no course, and nobody has voted for a direction.",
    "scene": "A scene is running.",
}


def hold_words(hold: Hold) -> str:
    return _REASONS[hold.reason].format(ordeal=hold.ordeal)
