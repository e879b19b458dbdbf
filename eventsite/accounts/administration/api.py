from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.accounts.administration import services
from eventsite.accounts.administration.listing import ORDERINGS, AccountFilters
from eventsite.accounts.api import AccountSerializer
from eventsite.accounts.roles import SiteRole, require_account_creator
from eventsite.web.api.serializers import Serializer
from eventsite.web.api.views import ApiView, ListView


class ManagedAccountSerializer(AccountSerializer):
    active = serializers.BooleanField(source="is_active")

    class Meta(AccountSerializer.Meta):
        fields = [*AccountSerializer.Meta.fields, "active", "last_login"]


class AccountWithPasswordSerializer(ManagedAccountSerializer):
    password = serializers.CharField(help_text="Shown only this once.")

    class Meta(ManagedAccountSerializer.Meta):
        fields = [*ManagedAccountSerializer.Meta.fields, "password"]


class NewAccountSerializer(Serializer):
    username = serializers.CharField(max_length=150)
    role = serializers.ChoiceField(SiteRole.choices, default=SiteRole.USER.value)


class AccountChangeSerializer(Serializer):
    role = serializers.ChoiceField(SiteRole.choices, required=False)
    active = serializers.BooleanField(required=False, help_text="False ends the account's sessions and tokens.")


def _with_password(user: User, password: str, status: int) -> Response:
    return Response({**ManagedAccountSerializer(user).data, "password": password}, status)


class Accounts(ListView):
    """Every account of the site, for its administrators."""

    serializer_class = ManagedAccountSerializer
    filterset_class = AccountFilters
    orderings = ORDERINGS

    def get_queryset(self) -> QuerySet[User]:
        return services.accounts_for(self.user)

    @extend_schema(request=NewAccountSerializer, responses={201: AccountWithPasswordSerializer})
    def post(self, request: Request) -> Response:
        """Create an account. An account creator may too, with the role `user`."""
        require_account_creator(self.user)
        user, password = services.create_account(self.user, **self.validated(NewAccountSerializer))
        return _with_password(user, password, 201)


class OneAccount(ApiView):
    serializer_class = ManagedAccountSerializer

    def get(self, request: Request, account_id: int) -> Response:
        """One account."""
        return self.answer(services.account_for(self.user, account_id))

    @extend_schema(request=AccountChangeSerializer)
    def patch(self, request: Request, account_id: int) -> Response:
        """Set an account's role, or disable or enable it."""
        account = services.account_for(self.user, account_id)
        services.change_account(account, **self.validated(AccountChangeSerializer))
        return self.answer(account)


class PasswordReset(ApiView):
    @extend_schema(request=None, responses=AccountWithPasswordSerializer)
    def post(self, request: Request, account_id: int) -> Response:
        """Give another account a generated password, and log it out everywhere."""
        account = services.account_for(self.user, account_id)
        return _with_password(account, services.reset_password(self.user, account), 200)
