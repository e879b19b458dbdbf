"""Handing a message to Apprise, which is imported only then: it is slow to load."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from eventsite import limits
from eventsite.errors import Refusal
from monitoring.alerts.wording import inert, words_of
from monitoring.models import Alert, Message

CHARACTERS_OF_AN_ALERT = 500  # About. A message lists as many as its service has room for.
# Apprise escapes text for the services that it knows to read HTML or Markdown. These read Markdown in plain text too.
READ_MARKDOWN = {"Discord", "Fluxer", "Guilded", "Mattermost"}
MARKDOWN = re.compile(r"[\\*_~`|\[\]]")
STATUS = re.compile(r"error=(\d{3})\b")


class Undelivered(Exception):
    """Its text is Apprise's, and may quote the address. `summary` does not."""

    @property
    def summary(self) -> str:
        if status := STATUS.search(str(self)):
            return f"The service answered with error {status[1]}."
        return "The service could not be reached, or did not take the message."


@lru_cache(100)
def service_at(url: str) -> Any:
    """It is kept, since that is how it keeps to the service's rate."""
    import apprise

    asset = apprise.AppriseAsset(app_id="Eventsite", app_desc="Eventsite", async_mode=False)
    service = apprise.Apprise.instantiate(url, asset=asset)
    if service is None:
        raise Refusal("Apprise does not know this address. Write it as its manual does, such as json://host/path.")
    if not service.enabled:
        raise Refusal(f"{service.service_name} needs a package that is not installed. Apprise's manual names it.")
    service.redirects = False  # Only the address that an administrator entered is called.
    service.optional = False  # An optional service's failures pass for successes.
    if service.overflow_mode == apprise.OverflowMode.UPSTREAM:
        service.overflow_mode = apprise.OverflowMode.SPLIT
    return service


def deliver(url: str, message: Message, alerts: Sequence[Alert]) -> None:
    import apprise

    service, text = service_at(url), apprise.NotifyFormat.TEXT
    reads_markdown = str(service.service_name) in READ_MARKDOWN and service.resolve_format(text) == text
    room = min(max(service.body_maxlen // CHARACTERS_OF_AN_ALERT, 1), limits.ALERTS_IN_A_MESSAGE)
    title, body = words_of(message, alerts, room, _without_markdown if reads_markdown else inert)
    sender = apprise.Apprise(service, asset=service.asset)
    with sender.notify(body, title, body_format=text, timeout=limits.MESSAGE_SECONDS) as result:
        if not result:
            raise Undelivered(" ".join(entry.message for entry in result.logs()))


def _without_markdown(text: str) -> str:
    return MARKDOWN.sub(r"\\\g<0>", inert(text))
