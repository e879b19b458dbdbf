from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eventsite.accounts.roles import require_administrator
from eventsite.web.forms import bound, refusals_on
from eventsite.web.paging import page_of
from eventsite.web.requests import PageRequest
from monitoring.addresses import services
from monitoring.models import Address


class AddressForm(forms.Form):
    kind = forms.ChoiceField(choices=Address.Kind.choices)
    name = forms.CharField(max_length=100, help_text="What people choose it by. Every user can see this.")
    url = forms.CharField(
        label="Address",
        max_length=4000,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="A feed's http or https address, or an Apprise URL such as slack://… or mailtos://…",
    )
    private = forms.BooleanField(
        label="This feed is on our own network",
        required=False,
        help_text="Otherwise its host name must lead to a public address.",
    )


@never_cache
def addresses(request: PageRequest) -> HttpResponse:
    require_administrator(request.user)
    form = bound(AddressForm, request)
    if form.is_valid():
        with refusals_on(form):
            address = services.add_address(request.user, **form.cleaned_data)
            messages.success(request, f"“{address}” is added. It is called once somebody chooses it.")
            return redirect("addresses")
    found = Address.objects.annotate(uses=Count("feeds", distinct=True) + Count("watches", distinct=True))
    page = page_of(request.GET, found, {"name": ["name", "id"]})
    return render(request, "monitoring/addresses.html", {"form": form, "page": page})


@never_cache
def address(request: PageRequest, address_id: int) -> HttpResponse:
    found = services.address_for(request.user, address_id)
    form = bound(AddressForm, request, initial=forms.model_to_dict(found))
    form.fields["kind"].disabled = True
    if form.is_valid():
        with refusals_on(form):
            services.change_address(found, **form.cleaned_data)
            messages.success(request, f"“{found}” is saved.")
            return redirect("addresses")
    return render(request, "monitoring/address.html", {"form": form, "address": found})


@require_POST
def delete(request: PageRequest, address_id: int) -> HttpResponse:
    found = services.address_for(request.user, address_id)
    found.delete()
    messages.success(request, f"“{found}” is deleted, and will not be called again.")
    return redirect("addresses")
