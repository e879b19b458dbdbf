"""Recording alerts and messages in the transaction that ends a run, so that both happen or neither does."""

import datetime
import logging

from django.db import transaction
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone

from eventsite import limits
from eventsite.errors import Refusal
from extraction.exploring.columns import columns_of
from extraction.exploring.reading import events_in
from extraction.exploring.views import page_view
from extraction.models import Run
from monitoring.alerts.news import alert_about, is_news, ranks_of_news
from monitoring.models import Alert, Message, Watch

logger = logging.getLogger(__name__)


def record_news(run: Run) -> None:
    """A watch that fails is given the reason, and neither the run nor another watch is the worse for it."""
    watches = Watch.objects.entitled().filter(member__corpus=run.corpus_id).select_related("member__corpus")
    if run.added_after is None or not watches.exists() or not is_news(columns_of(run)).any():
        return
    # Locked, since one that was deleted before this commits would take the run's transaction with it.
    for watch in watches.select_for_update(of=["self"], no_key=True).order_by("pk"):
        error = ""
        try:
            with transaction.atomic():
                _record(watch, run)
        except Refusal as refusal:
            error = str(refusal)
        except Exception as unexpected:
            logger.error("Watch %s could not be applied to %s", watch.pk, run, exc_info=unexpected)
            error = f"An internal error ({type(unexpected).__name__}). The worker's log has the details."
        if error != watch.error:
            Watch.objects.filter(pk=watch.pk).update(error=error)


def _record(watch: Watch, run: Run) -> None:
    view = page_view(run, QueryDict(watch.query))
    ranks = ranks_of_news(view)
    listed = ranks[: limits.ALERTS_PER_RUN]
    alerts = _untold(watch, [alert_about(event) for event in events_in(view, listed)])
    if not alerts:
        return
    if watch.address_id:
        _put_in_messages(watch, alerts, unlisted=len(ranks) - len(listed))
    for alert in alerts:
        alert.watch = watch
    Alert.objects.bulk_create(reversed(alerts))  # Lists show the latest first, and so a run's best first.
    _forget_the_old(watch)


def _untold(watch: Watch, alerts: list[Alert]) -> list[Alert]:
    """An event is new once, though it can surge again. Several that would quote one document are told as one."""
    told = set(watch.alerts.filter(key__in=[alert.key for alert in alerts]).values_list("key", flat=True))
    by_document: dict[int | None, Alert] = {}
    for alert in alerts:
        if alert.kind == Alert.Kind.SURGE or alert.key not in told:
            rival = by_document.get(alert.document)
            if rival is None or (rival.kind, alert.kind) == (Alert.Kind.SURGE, Alert.Kind.DEVELOPMENT):
                by_document[alert.document] = alert
    return list(by_document.values())


def _put_in_messages(watch: Watch, alerts: list[Alert], unlisted: int) -> None:
    is_daily = watch.schedule == Watch.Schedule.DAILY
    singles = 0 if is_daily else limits.SINGLE_MESSAGES_PER_RUN
    for alert in alerts[:singles]:
        alert.message = watch.messages.create(kind=Message.Kind.SINGLE)
    if alerts[singles:] or unlisted:
        shared = _open_digest(watch) if is_daily else Message(watch=watch, kind=Message.Kind.REST)
        shared.unlisted += unlisted
        shared.save()
        for alert in alerts[singles:]:
            alert.message = shared


def _open_digest(watch: Watch) -> Message:
    """The one whose hour is yet to come. It is locked, so that it cannot leave without what is being added."""
    due_at = next_digest(watch, timezone.now())
    waiting = watch.messages.filter(kind=Message.Kind.DIGEST, state=Message.State.WAITING, tries=0, due_at=due_at)
    found = waiting.select_for_update(skip_locked=True).first()
    return found or Message(watch=watch, kind=Message.Kind.DIGEST, due_at=due_at)


def next_digest(watch: Watch, now: datetime.datetime) -> datetime.datetime:
    zone = watch.corpus.zone
    today = datetime.datetime.combine(now.astimezone(zone), datetime.time(watch.digest_hour), zone)
    upcoming = today if today.timestamp() > now.timestamp() else today + datetime.timedelta(days=1)
    return upcoming.astimezone(datetime.UTC)


def _forget_the_old(watch: Watch) -> None:
    is_old = Q(created_at__lt=timezone.now() - datetime.timedelta(days=limits.ALERT_DAYS))
    watch.alerts.filter(is_old).exclude(message__state=Message.State.WAITING).delete()
    watch.messages.filter(is_old).exclude(state=Message.State.WAITING).delete()
