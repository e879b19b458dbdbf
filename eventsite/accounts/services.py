import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone

from eventsite import limits
from eventsite.accounts.models import Token
from eventsite.errors import Refusal


def _digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(user: User, name: str = "Token", read_only: bool = False) -> tuple[Token, str]:
    """The new token and its secret, which cannot be had again."""
    if not user.is_active:
        raise Refusal(f"The account {user} is disabled.")
    if Token.objects.filter(user=user).count() >= limits.TOKENS_PER_USER:
        raise Refusal(f"One user can have {limits.TOKENS_PER_USER} tokens. Revoke some on the account page first.")
    secret = f"es_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(user=user, name=name, digest=_digest(secret), prefix=secret[:8], read_only=read_only)
    return token, secret


def use_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    now = timezone.now()
    if token and (token.last_used is None or now - token.last_used > timedelta(minutes=1)):
        Token.objects.filter(pk=token.pk).update(last_used=now)
    return token


def find_user(username: str) -> User | None:
    """The account of that name, however its capitals are typed."""
    name = User.normalize_username(username)
    return User.objects.filter(username=name).first() or User.objects.filter(username__iexact=name).first()


def change_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    user.set_password(password)
    user.save(update_fields=["password"])
