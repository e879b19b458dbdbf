from typing import Any

from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from eventsite import limits
from eventsite.errors import Refusal
from eventsite.web.paging import PAGE_SIZE


class KeysetPagination(BasePagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.address = request.build_absolute_uri()
        self.page = view.page(queryset, _size(request))
        return self.page.rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response(
            {"next": self._link(self.page.next), "previous": self._link(self.page.previous), "results": data}
        )

    def _link(self, cursor: str | None) -> str | None:
        return cursor and replace_query_param(self.address, "cursor", cursor)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        rows = {"type": "integer", "minimum": 1, "maximum": limits.PAGE_ROWS, "default": PAGE_SIZE}
        orderings = {"type": "string", "enum": list(view.orderings), "default": next(iter(view.orderings), "")}
        return [
            {
                "name": "cursor",
                "in": "query",
                "schema": {"type": "string"},
                "description": "From `next` or `previous`.",
            },
            {"name": "limit", "in": "query", "schema": rows, "description": "Rows in a page."},
            *([{"name": "ordering", "in": "query", "schema": orderings}] if view.orderings else []),
        ]


def _size(request: Request) -> int:
    given = request.query_params.get("limit") or str(PAGE_SIZE)
    if not (given.isdecimal() and len(given) < 10 and 1 <= int(given) <= limits.PAGE_ROWS):
        raise Refusal(f"limit must be a whole number from 1 to {limits.PAGE_ROWS}.")
    return int(given)
