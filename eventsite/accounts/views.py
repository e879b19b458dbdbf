from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eventsite.accounts import services
from eventsite.accounts.forms import TokenForm
from eventsite.accounts.models import Token
from eventsite.web.forms import bound, refusals_on
from eventsite.web.repeats import only_once
from eventsite.web.requests import PageRequest


class PasswordChange(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg,unused-ignore]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and you are logged out everywhere else."


@never_cache
def account(request: PageRequest) -> HttpResponse:
    form, secret = bound(TokenForm, request), None
    if form.is_valid():
        with refusals_on(form), only_once(request):
            _, secret = services.create_token(request.user, **form.cleaned_data)
            form = TokenForm()
    tokens = Token.objects.filter(user=request.user).order_by("-id")
    return render(request, "accounts/account.html", {"form": form, "secret": secret, "tokens": tokens})


@require_POST
def revoke_token(request: PageRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, user=request.user, pk=token_id)
    token.delete()
    messages.success(request, f"“{token.name}” is revoked.")
    return redirect("account")
