"""What people type is shown, and shown as text."""

import html

from django.utils.html import strip_tags

from tests.clients import api_client, page_client
from tests.everywhere.table import TABLE
from tests.everywhere.world import BOTH_KINDS, MARKUP, undone

# Each text of the world that holds markup, and pages on which it must be readable.
SHOWN = {
    f"Harbour {MARKUP}": ["home", "corpus", "corpus-delete"],
    f"About {MARKUP}": ["corpus", "corpus-settings"],
    f"Script {MARKUP}": ["account"],
    f"Sport {MARKUP}": ["documents", "document"],
    f"{MARKUP}.jsonl": ["imports", "import"],
    f"Port {MARKUP}": ["watches", "watch", "watch-messages"],
    f"Wire {MARKUP}": ["addresses", "address", "feeds", "watches", "watch-new"],
    f"Annie {MARKUP}": ["dictionary", "entry"],
    f"Ann {MARKUP}": ["dictionary", "events", "event", "entity", "verdicts", "gold", "gold-event", "score-rows"],
}
SHOWN_IN = {
    "tweets": {f"Oslo {MARKUP}": ["documents", "document", "event"], f"bridge{MARKUP}": ["events", "event"]},
    "articles": {f"奥斯陆{MARKUP}": ["documents", "document", "event", "gold-article"]},
}


def fetch(world, name):
    with undone():
        client = api_client(world.owner) if name.startswith("api:") else page_client(world.owner)
        response = client.get(world.address(name))
        response.body = response.getvalue().decode(errors="replace")
    return response


@BOTH_KINDS
def test_every_page_answers_its_owner_and_shows_users_markup_as_text(world):
    world.make_owner_an_administrator()
    answers = {name: fetch(world, name) for name in TABLE if "GET" in TABLE[name]}
    assert [name for name, answer in answers.items() if answer.status_code >= 400] == []
    pages = {name: answer.body for name, answer in answers.items() if "html" in answer.get("Content-Type", "")}
    assert [name for name, page in pages.items() if MARKUP in page] == []

    expected = [(text, name) for text, names in (SHOWN | SHOWN_IN[world.corpus.kind]).items() for name in names]
    assert [(text, name) for text, name in expected if text not in html.unescape(strip_tags(pages[name]))] == []
