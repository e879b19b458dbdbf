from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eventsite.accounts.administration import services
from eventsite.accounts.administration.listing import ORDERINGS, AccountFilters
from eventsite.accounts.forms import username_field
from eventsite.accounts.roles import DUTIES, SiteRole, role_of
from eventsite.web.filters import filtered
from eventsite.web.forms import bound, cleaned, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.repeats import only_once
from eventsite.web.requests import PageRequest


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=SiteRole.choices)


class AccountForm(RoleForm):
    username = username_field()
    field_order = ["username"]


@never_cache
def accounts(request: PageRequest) -> HttpResponse:
    found = filtered(AccountFilters(request.GET, services.accounts_for(request.user)))
    form, newcomer, password = bound(AccountForm, request), None, None
    if form.is_valid():
        with refusals_on(form), only_once(request):
            newcomer, password = services.create_account(request.user, **form.cleaned_data)
            form = AccountForm()
    page = page_of(request.GET, found, ORDERINGS)
    context = {
        "form": form,
        "page": page,
        "rows": [(account, role_of(account)) for account in page],
        "duties": DUTIES,
        "newcomer": newcomer,
        "password": password,
    }
    return render(request, "accounts/accounts.html", context)


@require_POST
def set_role(request: PageRequest, account_id: int) -> HttpResponse:
    account = services.account_for(request.user, account_id)
    services.change_account(account, **cleaned(RoleForm, request))
    messages.success(request, f"The role of {account} is now “{role_of(account).label}”.")
    stepped_down = account == request.user and not account.is_superuser
    return redirect("home" if stepped_down else "accounts")


@require_POST
def set_active(request: PageRequest, account_id: int, active: bool) -> HttpResponse:
    account = services.account_for(request.user, account_id)
    services.change_account(account, active=active)
    outcome = "can log in again" if active else "is disabled, and its sessions and tokens have ended"
    messages.success(request, f"The account {account} {outcome}.")
    return redirect("accounts")


@never_cache
def reset_password(request: PageRequest, account_id: int) -> HttpResponse:
    account = services.account_for(request.user, account_id)
    form, password = bound(forms.Form, request), None
    if form.is_valid():
        with refusals_on(form), only_once(request):
            password = services.reset_password(request.user, account)
    return render(request, "accounts/reset.html", {"account": account, "form": form, "password": password})
