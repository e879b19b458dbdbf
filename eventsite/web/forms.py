from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from eventsite.errors import Refusal

F = TypeVar("F", bound=BaseForm)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def bound(form: type[F], request: HttpRequest, **options: Any) -> F:
    """The form with what was posted, if anything was."""
    return form(request.POST, request.FILES, **options) if request.method == "POST" else form(**options)


def cleaned(form: type[BaseForm], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """What was posted by a button or a hidden form, which has no page of its own to show errors on."""
    posted = form(request.POST, request.FILES, **options)
    for name, problems in posted.errors.items():
        raise Refusal(f"{name}: {problems[0]}" if name in posted.fields else problems[0])
    return posted.cleaned_data


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a service's refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


def carry_version(form: BaseForm, version: object) -> None:
    """Somebody else's change has now been shown, so sending the form again is an informed choice to replace it."""
    form.data = form.data.copy()  # type: ignore[attr-defined]
    form.data["version"] = version
