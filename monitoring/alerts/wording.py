"""A message's words, in which people's text can do nothing but be read."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from monitoring.models import Alert, Message

# Control characters, those that XML cannot hold, and those that turn the direction of what follows.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")
# Slack's <!channel>, the <at> of Feishu and Teams, WeCom's <@id>, Google Chat's <users/all>, and HTML.
ANGLES = str.maketrans("<>", "‹›")
# The starts of: @everyone and every other mention; [links](...); OneBot's [CQ:at]; KOOK's (met); and &#64;.
OPENERS = re.compile(r"[@＠]|\](?=[(\[:])|\[(?=CQ:)|\((?=(?:met|rol|chn)\))|&(?=#?\w+;)", re.IGNORECASE)
ZERO_WIDTH_SPACE = "\u200b"


class Words(NamedTuple):
    title: str
    body: str


def one_line(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def inert(text: str) -> str:
    """Many services find mentions and tags in what they call plain text, and have no way to escape them."""
    return OPENERS.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", one_line(text).translate(ANGLES))


def heading(alert: Alert) -> str:
    return one_line(f"{alert.get_kind_display()}: {alert.headline}")


def particulars(alert: Alert) -> str:
    slots = [f"{name}: {text}" for name, text in alert.slots]
    return one_line(" · ".join([*slots, f"reports: {alert.size:,}"]))


def words_of(message: Message, alerts: Sequence[Alert], most: int, as_text: Callable[[str], str] = inert) -> Words:
    """It lists the first `most` of its alerts, and counts the others."""
    watch = message.watch
    name = inert(f"{watch.name} ({watch.corpus.name})")
    page = watch.link("watch", watch.pk)
    if message.kind == Message.Kind.TEST:
        return Words(f"Test: {name}", f"This is a test. The watch's alerts will arrive here.\n{page}")

    parts = [f"{as_text(heading(alert))}\n{as_text(particulars(alert))}\n{alert.link}" for alert in alerts[:most]]
    if others := len(alerts[most:]) + message.unlisted:
        parts.append(f"And {others:,} more: {page}")
    titles = {Message.Kind.DIGEST: f"Daily digest: {name}", Message.Kind.REST: f"More news: {name}"}
    return Words(titles.get(Message.Kind(message.kind), name), "\n\n".join(parts))
