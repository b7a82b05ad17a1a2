"""The one error that is meant for users."""


class Refusal(Exception):
    """Something that Hardtack will not do. The message names the cause and says what to do instead.

    The message is plain text. It may quote what a user typed, so it is escaped on its way to Discord.
    """
