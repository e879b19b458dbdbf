from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from corpora import members as services
from corpora.access import Right, corpus_for
from corpora.forms import MemberForm, RoleForm
from corpora.models import Membership, Role
from eventsite.accounts.roles import creates_accounts
from eventsite.web.forms import bound, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.repeats import only_once
from eventsite.web.requests import PageRequest


@never_cache
def members(request: PageRequest, corpus_id: int) -> HttpResponse:
    corpus = corpus_for(request.user, corpus_id, Right.MANAGE)
    form, newcomer, password = bound(MemberForm, request), None, None
    if form.is_valid():
        with refusals_on(form):
            with only_once(request) if form.cleaned_data["new_account"] else nullcontext():
                newcomer, password = services.add_member(corpus, request.user, **form.cleaned_data)
            if not password:
                messages.success(request, f"{newcomer.user} is added as {newcomer.role}.")
                return redirect("members", corpus_id)
            # No redirect: a message would put the password in a cookie.
            form = MemberForm()
    if not creates_accounts(request.user):
        del form.fields["new_account"]
    context = {
        "corpus": corpus,
        "form": form,
        "page": page_of(request.GET, corpus.memberships.select_related("user"), {"joined": ["id"]}),
        "duties": services.DUTIES,
        "newcomer": newcomer,
        "password": password,
    }
    return render(request, "corpora/members.html", context)


@require_POST
def set_role(request: PageRequest, corpus_id: int, member_id: int) -> HttpResponse:
    member = _member(request, corpus_id, member_id)
    services.set_role(member, **cleaned(RoleForm, request))
    messages.success(request, f"{member.user} is now {member.role}.")
    stepped_down = member.user == request.user and member.role != Role.OWNER
    return redirect("corpus" if stepped_down else "members", corpus_id)


@require_POST
def remove(request: PageRequest, corpus_id: int, member_id: int) -> HttpResponse:
    member = _member(request, corpus_id, member_id)
    services.remove_member(member)
    messages.success(request, f"{member.user} is no longer a member. Their verdicts and gold events stay.")
    return redirect("home") if member.user == request.user else redirect("members", corpus_id)


def _member(request: PageRequest, corpus_id: int, member_id: int) -> Membership:
    return get_object_or_404(corpus_for(request.user, corpus_id, Right.MANAGE).memberships, pk=member_id)
