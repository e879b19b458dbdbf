"""The account that every site starts with."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.utils.crypto import get_random_string

USERNAME = "admin"
UNMISTAKABLE_CHARACTERS = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def first_account() -> User:
    """The oldest administrator who can log in. On a new site that is `admin`, made here with no password yet."""
    administrator = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()
    defaults = {"is_superuser": True, "is_staff": True, "password": make_password(None)}
    return administrator or User.objects.get_or_create(username=USERNAME, defaults=defaults)[0]


def give_first_password(user: User) -> str | None:
    """A generated password, unless the account has one. It is stored hashed, so it can be shown only this once."""
    if user.has_usable_password():
        return None
    password = get_random_string(16, UNMISTAKABLE_CHARACTERS)
    user.set_password(password)
    user.save(update_fields=["password"])
    return password
