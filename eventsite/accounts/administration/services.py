"""Creating, changing and disabling accounts. The site always keeps an administrator who can log in."""

import secrets

from axes.utils import reset as lift_lockouts
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404
from django.utils import timezone

from eventsite.accounts.models import Token
from eventsite.accounts.roles import SiteRole, require_account_creator, require_administrator, store_role
from eventsite.accounts.services import find_user
from eventsite.errors import Refusal


def accounts_for(actor: User) -> QuerySet[User]:
    require_administrator(actor)
    return User.objects.annotate(sort_name=Lower("username")).prefetch_related("user_permissions")


def account_for(actor: User, account_id: int) -> User:
    """Pages and the API fetch the account that they change through here."""
    require_administrator(actor)
    return get_object_or_404(User, pk=account_id)


@transaction.atomic
def create_account(actor: User, username: str, role: str = SiteRole.USER) -> tuple[User, str]:
    """A new account and its first password."""
    require_account_creator(actor)
    if role != SiteRole.USER:
        require_administrator(actor)
    taken = Refusal(f"There is already an account called “{username}”.")
    if find_user(username):
        raise taken
    user = User(username=User.normalize_username(username))
    password = _generate_password(user)
    try:
        user.full_clean()
        user.save()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    except IntegrityError:
        raise taken from None
    store_role(user, role)
    return user, password


@transaction.atomic
def change_account(user: User, role: str | None = None, active: bool | None = None) -> None:
    """Disabling ends the account's sessions and tokens for good. Its memberships, verdicts and gold events stay."""
    if active is False or role not in (None, SiteRole.ADMINISTRATOR):
        _require_another_administrator(user)
    if role is not None:
        store_role(user, role)
    if active is None:
        return
    # Also on enabling: a login or a token that was under way at the disabling must not come to life.
    if not (active and user.is_active):
        Token.objects.filter(user=user).delete()
        _end_sessions(user)
    user.is_active = active
    user.save(update_fields=["is_active"])


def reset_password(actor: User, user: User) -> str:
    """A generated password, which logs the account out everywhere. Any lock after wrong passwords is lifted."""
    if user == actor:
        raise Refusal("Change your own password under “Account and tokens”, which asks for the old one.")
    password = _generate_password(user)
    user.save(update_fields=["password"])
    lift_lockouts(username=user.username)
    return password


def _generate_password(user: User) -> str:
    password = secrets.token_urlsafe(12)
    user.set_password(password)
    return password


def _require_another_administrator(leaving: User) -> None:
    # Locked, so that two who step down at once cannot each count on the other.
    administrators = User.objects.select_for_update(no_key=True).filter(is_superuser=True, is_active=True)
    if list(administrators.order_by("pk")) == [leaving]:
        raise Refusal("The site needs an administrator. Make somebody else one first.")


def _end_sessions(user: User) -> None:
    live = Session.objects.filter(expire_date__gt=timezone.now())
    theirs = [session.pk for session in live.iterator() if session.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()
