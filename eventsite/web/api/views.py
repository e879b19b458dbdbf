from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django_filters import FilterSet
from rest_framework.generics import GenericAPIView
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from eventsite.web.filters import PAGING, refuse_unknown
from eventsite.web.paging import Orderings, Page, page_of


class ApiView(GenericAPIView[Any]):
    """The base of every endpoint. It refuses query parameters that it does not know."""

    filterset_class: type[FilterSet] | None = None
    parameters: Sequence[str] = ()  # Query parameters besides the filters.

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        refuse_unknown(request.query_params, self.known_parameters())

    def known_parameters(self) -> list[str]:
        return [*self.parameters, *(self.filterset_class.base_filters if self.filterset_class else ())]

    def validated(self, serializer: Any = None, **options: Any) -> Any:
        """The request's body, checked by `serializer` or else by the view's own."""
        checked = (serializer or self.get_serializer)(data=self.request.data, **options)
        checked.is_valid(raise_exception=True)
        return checked.validated_data

    def answer(self, instance: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(instance).data, status)


class ListView(ListModelMixin, ApiView):
    """GET gives `get_queryset()`, filtered, a page at a time."""

    orderings: Orderings = {"id": ["id"], "-id": ["-id"]}

    def known_parameters(self) -> list[str]:
        return [*super().known_parameters(), *(PAGING if self.orderings else ["cursor"]), "limit"]

    def page(self, rows: Any, size: int) -> Page[Any]:
        return page_of(self.request.query_params, rows, self.orderings, size)

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return self.list(request)
