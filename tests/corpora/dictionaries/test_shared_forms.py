"""No entry is lost or changed as a side effect of another, or of a stale page."""

import pytest

from corpora.dictionaries.files import import_file
from corpora.dictionaries.fixes import apply_fix
from corpora.dictionaries.kinds import KINDS
from corpora.dictionaries.services import save_entry, terms_for_a_run
from corpora.models import Entry
from eventsite.errors import Refusal
from tests.clients import api_client, page_client

NAMES = KINDS["names"]
ROWS = ["Washington,place,DC", "George Washington,person,Washington"]
BOTH = {"Washington": ("place", "DC"), "George Washington": ("person", "Washington")}


def load(corpus, *rows):
    return import_file(corpus, "names", "names.csv", "\n".join(rows).encode())


def address_of(corpus, text):
    return f"/corpora/{corpus.pk}/dictionaries/names/{Entry.objects.get(text=text).pk}/"


def form_of(pages, address):
    return {field.name: field.value() for field in pages.get(address).context["form"]}


@pytest.mark.parametrize("files", [[ROWS], [ROWS[:1], ROWS[1:]], [ROWS[1:], ROWS[:1]]])
def test_a_place_and_a_person_can_share_a_form_which_then_means_the_entry_it_names(owner, corpus, held, files):
    for rows in files:
        load(corpus, *rows)
    pages = page_client(owner)
    for text in BOTH:
        assert pages.post(address_of(corpus, text), form_of(pages, address_of(corpus, text))).status_code == 302
    assert held() == BOTH
    assert [term["aliases"] for term in terms_for_a_run(corpus)] == [[], ["DC"]]


def test_saving_an_entry_untouched_changes_nothing(owner, corpus, held):
    import_file(corpus, "names", "a.jsonl", b'{"name": "Fox", "aliases": ["Fox; Friends", "FNC"]}\n{"name": "FNC"}')
    before, pages = held(), page_client(owner)
    pages.post(address_of(corpus, "Fox"), form_of(pages, address_of(corpus, "Fox")))
    assert held() == before


def test_the_page_says_what_a_new_alias_did_to_other_entries(owner, corpus, held):
    load(corpus, "NYC,place,Gotham", "Apple,organisation,Big Apple")
    typed = {"text": "New York", "aliases": "NYC\nBig Apple"}
    page = page_client(owner).post(f"/corpora/{corpus.pk}/dictionaries/names/new/", typed, follow=True).text
    assert "“NYC” is merged into “New York”" in page
    assert "“Big Apple” is no longer an alias of “Apple”" in page
    assert held() == {"New York": ("place", "NYC", "Big Apple", "Gotham"), "Apple": ("organisation",)}


def test_a_name_in_another_case_never_replaces_the_entry(corpus, held):
    load(corpus, "Turkey,place,Türkiye")
    with pytest.raises(Refusal, match="already in the dictionary, as “Turkey”"):
        save_entry(corpus, NAMES, "turkey", "other")
    with pytest.raises(Refusal, match="“Turkey” is place in the dictionary"):
        load(corpus, "turkey,other,")
    load(corpus, "TURKEY,,TR")
    assert held() == {"Turkey": ("place", "Türkiye", "TR")}


def test_two_names_that_a_person_merges_are_one_whatever_their_types(corpus, held):
    load(corpus, *ROWS)
    apply_fix(corpus, "merge", "Washington", "George Washington")
    assert held() == {"George Washington": ("person", "Washington", "DC")}


def test_a_cut_off_place_that_is_corrected_stays_a_place(corpus, held):
    apply_fix(corpus, "merge", "云岭", "云岭新城", "place")
    assert held() == {"云岭新城": ("place", "云岭")}


def test_a_stale_form_overwrites_nothing_until_its_sender_has_seen_the_change(owner, corpus, held):
    load(corpus, "Oslo,place,")
    pages, address = page_client(owner), address_of(corpus, "Oslo")
    stale = form_of(pages, address) | {"aliases": "Christiania"}
    api, entry = api_client(owner), f"/api/v1{address.replace('names/', 'names/entries/')}"
    assert api.patch(entry, {"aliases": ["Tigerstaden"], "version": stale["version"]}).status_code == 200
    assert api.patch(entry, {"aliases": [], "version": stale["version"]}).status_code == 409
    assert pages.post(f"{address}delete/", stale).status_code == 409
    refused = pages.post(address, stale)
    assert "It now reads: Oslo; place; Tigerstaden" in refused.text
    assert held() == {"Oslo": ("place", "Tigerstaden")}
    pages.post(address, {field.name: field.value() for field in refused.context["form"]})
    assert held() == {"Oslo": ("place", "Christiania")}
