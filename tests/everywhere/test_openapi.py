"""The OpenAPI document, and the API held against it by schemathesis."""

import io
import os
import re

import hypothesis
import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from eventsite.accounts.services import create_token
from tests.everywhere.table import TABLE
from tests.everywhere.world import BOTH_KINDS, undone

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 5))  # For each call. Raise it for a deeper search.


def test_the_document_is_valid_and_has_no_warnings(db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_the_document_describes_every_call_and_gives_no_id_as_a_number(db, client):
    document = client.get("/api/v1/schema/").json()
    calls = [method for name in TABLE if name.startswith("api:") and name != "api:schema" for method in TABLE[name]]
    assert sorted(method.upper() for path in document["paths"].values() for method in path) == sorted(calls)
    fields = (
        item for part in document["components"]["schemas"].values() for item in part.get("properties", {}).items()
    )
    assert [name for name, field in fields if re.search("(^|_)id$", name) and field.get("type") != "string"] == []


@pytest.fixture
def schema(world, client):
    """The API in this process, with its requests inside the test's transaction."""
    loaded = schemathesis.openapi.from_dict(client.get("/api/v1/schema/").json())
    loaded.app = get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield loaded
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@BOTH_KINDS
def test_generated_requests_meet_no_server_error_and_no_answer_outside_the_schema(world, schema, subtests):
    world.make_owner_an_administrator()
    headers = {"Authorization": f"Bearer {create_token(world.owner)[1]}"}
    for operation in (result.ok() for result in schema.get_all_operations()):
        with subtests.test(operation.label):
            try_out(operation, world, headers)


def try_out(operation, world, headers):
    # With made-up ids, every request would end at 404.
    real = {name: str(world.arguments[name]) for name in re.findall(r"{(\w+_id)}", operation.path)}
    modes = list(GenerationMode) if operation.body or operation.query else [GenerationMode.POSITIVE]

    @hypothesis.settings(max_examples=EXAMPLES, suppress_health_check=list(hypothesis.HealthCheck), phases=["generate"])
    @hypothesis.given(strategies.one_of(operation.as_strategy(mode) for mode in modes))
    def call(case):
        case.path_parameters.update(real)
        if isinstance(case.body, dict):
            case.body |= {
                name: str(world.arguments[f"{name}_id"]) for name in case.body if f"{name}_id" in world.arguments
            }
        with undone():
            case.call_and_validate(headers=headers, checks=CHECKS)

    call()
