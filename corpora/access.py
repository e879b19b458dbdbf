"""Who may do what. Pages and the API fetch whatever belongs to a corpus through here."""

from enum import Enum
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import F, Model, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from corpora.models import Corpus, Membership, Role

M = TypeVar("M", bound=Model)


class Right(Enum):
    """Each right is the set of roles that have it."""

    ENTER = frozenset(Role)  # See that the corpus exists.
    VIEW = frozenset({Role.OWNER, Role.ANALYST, Role.VIEWER})  # Documents, runs, events, dictionaries and scores.
    ANNOTATE = frozenset({Role.OWNER, Role.ANALYST, Role.ANNOTATOR})  # Judge tuples and write gold events.
    ANALYSE = frozenset({Role.OWNER, Role.ANALYST})  # Import, launch, cancel, and edit dictionaries.
    MANAGE = frozenset({Role.OWNER})  # Members, settings, disagreements and deleting the corpus.


def corpora_for(user: Any, right: Right = Right.ENTER) -> QuerySet[Corpus]:
    """Each with the user's `role` in it."""
    found = Corpus.objects.filter(memberships__user=user.pk, memberships__role__in=right.value)
    return found.annotate(role=F("memberships__role"))


def membership_for(user: Any, corpus_id: int, right: Right) -> Membership:
    """To an outsider, even a superuser, the corpus does not exist (404). A member without the right gets a 403."""
    membership = Membership.objects.select_related("corpus").filter(corpus=corpus_id, user=user.pk).first()
    if membership is None:
        raise Http404
    if membership.role not in right.value:
        raise PermissionDenied(f"Your role in this corpus, {membership.role}, does not allow this.")
    return membership


def corpus_for(user: Any, corpus_id: int, right: Right) -> Corpus:
    return membership_for(user, corpus_id, right).corpus


def object_for(user: Any, objects: QuerySet[M], right: Right, **lookup: Any) -> M:
    """One of `objects`, which have a `corpus_id`, if the user has the right in its corpus."""
    found = get_object_or_404(objects, **lookup)
    membership_for(user, found.corpus_id, right)  # type: ignore[attr-defined]
    return found
