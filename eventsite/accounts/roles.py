"""What an account may do on the site as a whole. Roles in a corpus are another matter."""

from django.contrib.auth.models import Permission, User
from django.core.exceptions import PermissionDenied
from django.db.models import TextChoices

CREATE_ACCOUNTS = "add_user"  # Django's own permission.


class SiteRole(TextChoices):
    USER = "user"
    ACCOUNT_CREATOR = "account_creator", "Account creator"
    ADMINISTRATOR = "administrator"


DUTIES = {
    SiteRole.USER: "Creates corpora, and adds people who have an account to them.",
    SiteRole.ACCOUNT_CREATOR: "Also creates accounts for new members.",
    SiteRole.ADMINISTRATOR: "Also disables accounts, resets passwords and sets these roles.",
}


def role_of(user: User) -> SiteRole:
    """For a list of users, prefetch `user_permissions`."""
    if user.is_superuser:
        return SiteRole.ADMINISTRATOR
    granted = any(permission.codename == CREATE_ACCOUNTS for permission in user.user_permissions.all())
    return SiteRole.ACCOUNT_CREATOR if granted else SiteRole.USER


def store_role(user: User, role: str) -> None:
    user.is_superuser = user.is_staff = role == SiteRole.ADMINISTRATOR
    user.save(update_fields=["is_superuser", "is_staff"])
    permission = Permission.objects.get(content_type__app_label="auth", codename=CREATE_ACCOUNTS)
    user.user_permissions.set([permission] if role == SiteRole.ACCOUNT_CREATOR else [])


def creates_accounts(user: User) -> bool:
    return role_of(user) != SiteRole.USER


def require_account_creator(user: User) -> None:
    if not creates_accounts(user):
        raise PermissionDenied("You may not create accounts. Ask a site administrator for the account, or the right.")


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only a site administrator may do this.")
