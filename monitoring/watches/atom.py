"""A watch's Atom feed. Its secret address stands in for logging in."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from eventsite import limits
from monitoring.alerts.wording import heading, one_line, particulars
from monitoring.models import Watch


@login_not_required
@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def atom(request: HttpRequest, secret: str) -> HttpResponse:
    watch = get_object_or_404(Watch.objects.entitled().select_related("member__corpus"), secret=secret)
    page = watch.link("watch", watch.pk)
    feed = Atom1Feed(one_line(f"{watch.name} ({watch.corpus.name})"), page, "", author_name="Eventsite")
    for alert in watch.alerts.standing().order_by("-pk")[: limits.ATOM_ENTRIES]:
        feed.add_item(
            title=heading(alert),
            link=alert.link,
            description=escape(particulars(alert)),  # An entry's summary is HTML, and its title is text.
            unique_id=f"{page}#alert-{alert.pk}",
            pubdate=alert.created_at,
            updateddate=alert.created_at,
            categories=[alert.kind],
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)
