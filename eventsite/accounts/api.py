from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.accounts import services
from eventsite.accounts.models import Token
from eventsite.accounts.roles import SiteRole, role_of
from eventsite.errors import Refusal
from eventsite.web.api.schema import ErrorSerializer
from eventsite.web.api.serializers import ModelSerializer, Serializer
from eventsite.web.api.views import ApiView, ListView


class AccountSerializer(ModelSerializer):
    role = serializers.SerializerMethodField(help_text="On the site as a whole.")

    class Meta:
        model = User
        fields = ["id", "username", "role"]

    @extend_schema_field(serializers.ChoiceField(SiteRole.choices))
    def get_role(self, user: User) -> str:
        return role_of(user)


class PasswordSerializer(Serializer):
    old_password = serializers.CharField(trim_whitespace=False)
    new_password = serializers.CharField(trim_whitespace=False)


class TokenSerializer(ModelSerializer):
    class Meta:
        model = Token
        fields = ["id", "name", "prefix", "read_only", "created", "last_used"]
        read_only_fields = ["prefix", "last_used"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]


class Account(ApiView):
    serializer_class = AccountSerializer

    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return self.answer(self.user)


class Password(ApiView):
    serializer_class = PasswordSerializer

    @extend_schema(responses={204: None, 429: ErrorSerializer})
    def post(self, request: Request) -> Response:
        """Change your password. Wrong guesses at the old one are throttled like logins."""
        given = self.validated()
        if not authenticate(request._request, username=self.user.username, password=given["old_password"]):
            raise Refusal("The old password is wrong.")
        services.change_password(self.user, given["new_password"])
        return Response(status=204)


class Tokens(ListView):
    """Your API tokens."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user=self.user)

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Create a token."""
        token, secret = services.create_token(self.user, **self.validated())
        return Response({**TokenSerializer(token).data, "secret": secret}, 201)


class OneToken(ApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a token."""
        get_object_or_404(Token, user=self.user, pk=token_id).delete()
        return Response(status=204)
