from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.accounts.roles import require_administrator
from eventsite.web.api.serializers import ModelSerializer
from eventsite.web.api.views import ApiView, ListView
from monitoring.addresses import services
from monitoring.models import Address

FOR_ADMINISTRATORS = "Null for others than site administrators."


class AddressInputSerializer(ModelSerializer):
    class Meta:
        model = Address
        fields = ["kind", "name", "url", "private"]
        validators: list[Any] = []  # A name that is taken is for the service to refuse.


class AddressSerializer(ModelSerializer):
    url = serializers.CharField(allow_null=True, help_text=FOR_ADMINISTRATORS)
    error = serializers.CharField(allow_null=True, help_text=f"Why the last message failed. {FOR_ADMINISTRATORS}")

    class Meta:
        model = Address
        fields = ["id", "kind", "name", "url", "private", "error"]

    def to_representation(self, address: Address) -> dict[str, Any]:
        shown = super().to_representation(address)
        return shown if self.context["request"].user.is_superuser else shown | {"url": None, "error": None}


class Addresses(ListView):
    """The addresses that feeds and watches can choose among."""

    serializer_class = AddressSerializer

    def get_queryset(self) -> QuerySet[Address]:
        return Address.objects.all()

    @extend_schema(request=AddressInputSerializer, responses={201: AddressSerializer})
    def post(self, request: Request) -> Response:
        """Enter an address: a feed's, or an Apprise URL. For site administrators."""
        require_administrator(self.user)
        return self.answer(services.add_address(self.user, **self.validated(AddressInputSerializer)), 201)


class OneAddress(ApiView):
    serializer_class = AddressSerializer

    @extend_schema(request=AddressInputSerializer)
    def patch(self, request: Request, address_id: int) -> Response:
        """Change an address. For site administrators."""
        address = services.address_for(self.user, address_id)
        services.change_address(address, **self.validated(AddressInputSerializer, partial=True))
        return self.answer(address)

    def delete(self, request: Request, address_id: int) -> Response:
        """Delete an address and the feeds that poll it. Watches that sent to it keep their Atom feeds."""
        services.address_for(self.user, address_id).delete()
        return Response(status=204)
