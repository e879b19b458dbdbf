"""The one kind of error whose message is meant for the user."""


class Refusal(Exception):
    """What was asked cannot be done, and trying again will not help. The message names the cause and the fix."""


class Conflict(Refusal):
    """Somebody else changed the same thing first."""
