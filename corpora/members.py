"""Who belongs to a corpus. Its last owner who can log in cannot leave."""

from django.contrib.auth.models import User
from django.db import transaction

from corpora.models import Corpus, Membership, Role
from eventsite.accounts.administration.services import create_account
from eventsite.accounts.services import find_user
from eventsite.errors import Refusal

DUTIES = {
    Role.OWNER: "Everything, including members, settings and disagreements.",
    Role.ANALYST: "Imports, launches runs, edits dictionaries and judges.",
    Role.ANNOTATOR: "Judges tuples and writes gold events, and nothing else.",
    Role.VIEWER: "Reads and exports, but changes nothing.",
}


@transaction.atomic
def add_member(
    corpus: Corpus, actor: User, username: str, role: str, new_account: bool = False
) -> tuple[Membership, str | None]:
    """The membership and, if an account was made for it, that account's first password."""
    user, password = create_account(actor, username) if new_account else (find_user(username), None)
    if user is None:
        raise Refusal(f"There is no account called “{username}”. Check the spelling, or ask for it to be created.")
    if not user.is_active:
        raise Refusal(f"The account {user} is disabled. A site administrator can enable it.")
    membership, added = Membership.objects.get_or_create(corpus=corpus, user=user, defaults={"role": role})
    if not added:
        raise Refusal(f"{user.username} is already a member, as {membership.role}.")
    return membership, password


@transaction.atomic
def set_role(membership: Membership, role: str) -> None:
    if role != Role.OWNER:
        _require_another_owner(membership)
    membership.role = role
    Membership.objects.filter(pk=membership.pk).update(role=role)


@transaction.atomic
def remove_member(membership: Membership) -> None:
    """Their verdicts and gold events stay."""
    _require_another_owner(membership)
    membership.delete()


def _require_another_owner(leaving: Membership) -> None:
    # Locked, so that two owners stepping down at once cannot each count on the other.
    owners = Membership.objects.select_for_update(of=["self"]).filter(corpus=leaving.corpus_id, role=Role.OWNER)
    if all(owner.pk == leaving.pk for owner in owners.filter(user__is_active=True).order_by("pk")):
        raise Refusal("A corpus needs an owner. Make somebody else an owner first.")
