from django.contrib.auth.models import User
from django_filters import BooleanFilter, FilterSet

from eventsite.web.filters import SearchFilter

ORDERINGS = {"username": ["sort_name"], "id": ["id"]}


class AccountFilters(FilterSet):
    q = SearchFilter("username")
    active = BooleanFilter("is_active")

    class Meta:
        model = User
        fields: list[str] = []
