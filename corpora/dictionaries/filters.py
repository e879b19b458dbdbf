from django.db.models import F, Func, TextField, Value
from django_filters import BooleanFilter, CharFilter, FilterSet

from corpora.models import Entry
from eventsite.web.filters import SearchFilter

ORDERINGS = {"text": ["text"], "count": ["-count", "text"], "newest": ["-id"]}
SEARCHED = ("text", Func(F("aliases"), Value("\n"), function="array_to_string", output_field=TextField()))


class EntryFilters(FilterSet):
    q = SearchFilter(*SEARCHED)
    type = CharFilter()
    edited = BooleanFilter(help_text="Whether a person wrote or imported it; otherwise it was built from news.")

    class Meta:
        model = Entry
        fields: list[str] = []
