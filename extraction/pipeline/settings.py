from typing import Annotated

from msgspec import Meta, Struct


class MethodSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A method's settings. Forms, the API and validation all follow from each field's type and `Meta`."""

    seed: Annotated[int, Meta(ge=0, lt=2**31, title="Seed", description="The same seed gives the same events.")] = 0
