"""Entering, changing and choosing addresses. None of this calls one."""

from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from eventsite.accounts.roles import require_administrator
from eventsite.errors import Refusal
from monitoring.alerts.delivery import service_at
from monitoring.feeds.network import target_of
from monitoring.models import Address


def address_for(user: User, address_id: int) -> Address:
    require_administrator(user)
    return get_object_or_404(Address, pk=address_id)


def choices(kind: str) -> QuerySet[Address]:
    return Address.objects.filter(kind=kind).order_by("name")


def chosen(kind: str, address_id: int) -> Address:
    address = choices(kind).filter(pk=address_id).first()
    if address is None:
        raise Refusal(f"There is no {kind} address {address_id}. Choose one that a site administrator has entered.")
    return address


def add_address(user: User, **fields: Any) -> Address:
    require_administrator(user)
    address = Address(**fields)
    _save(address)
    return address


@transaction.atomic
def change_address(address: Address, **changes: Any) -> None:
    """Its feeds are polled afresh, since the change may have mended them."""
    if changes.get("kind", address.kind) != address.kind:
        raise Refusal("An address keeps its kind. Add another.")
    for name, value in changes.items():
        setattr(address, name, value)
    address.error = ""
    _save(address)
    address.feeds.update(etag="", last_modified="", due_at=timezone.now())


def _save(address: Address) -> None:
    if address.kind == Address.Kind.FEED:
        target_of(address.url)
    else:
        service_at(address.url)
    try:
        with transaction.atomic():
            address.save()
    except IntegrityError:
        raise Refusal(f"There is already an address called “{address.name}”.") from None
