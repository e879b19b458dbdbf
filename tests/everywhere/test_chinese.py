"""No page that is asked for in Chinese shows English of its own."""

import re

import polib
import pytest

from eventsite.web.translating import catalogue_of
from tests.clients import page_client
from tests.everywhere.table import TABLE
from tests.everywhere.world import BOTH_KINDS, MARKUP, undone
from translating.templates import Prose

# What the world's people have typed, and the names of zones, formats and libraries.
THEIR_OWN = """about ann annie bridge corpus harbour hello hi img imported in open opens oslo script sport src the user
    port wire csv jsonl eventsite english geojson"""
ZONE_OR_ADDRESS = re.compile(r'<option value="([^"]+)"[^>]*>\1</option>|[A-Z]\w+/\w+|https?://[^\s<"]+')


def words_in(text):
    return set(re.findall(r"(?<![\w-])[a-z]{2,}(?![\w-])", text.lower(), re.ASCII))


@pytest.fixture(scope="module")
def allowed():
    """With the names and codes that the translations themselves keep."""
    entries = polib.mofile(str(catalogue_of("zh-hans")))
    translations = " ".join(text for entry in entries for text in [entry.msgstr, *entry.msgstr_plural.values()])
    return words_in(re.sub(r"<code>.*?</code>|<.*?>|%\(\w+\)s|\{.*?\}", " ", translations)) | words_in(THEIR_OWN)


@BOTH_KINDS
def test_every_page_is_all_chinese_and_shows_users_markup_as_text(world, allowed):
    world.make_owner_an_administrator()
    client, english = page_client(world.owner), {}
    addresses = [world.address(name) for name in TABLE if "GET" in TABLE[name] and not name.startswith("api:")]
    addresses += [world.address("events") + "?status=planned&surged=true&type=visit&since=2020-03-01", "/nothing/"]
    for address in addresses:
        with undone():
            response = client.get(address, headers={"Accept-Language": "zh-CN,zh;q=0.9"})
            page = response.getvalue().decode(errors="replace")
        if "html" in response.get("Content-Type", ""):
            assert MARKUP not in page, address
            pieces = Prose(ZONE_OR_ADDRESS.sub("", page)).pieces
            english |= {piece: address for piece in pieces if words_in(piece) - allowed}
    assert not english, "\n".join(f"{address}: {piece}" for piece, address in english.items())
