import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpora.dictionaries.files import import_file
from corpora.dictionaries.kinds import KINDS
from corpora.dictionaries.services import clear, save_entry
from eventsite import limits
from eventsite.errors import Refusal
from tests.clients import api_client, page_client

CILIN = "Hi02A01= 访问 拜访 造访\r\nHi02A02# 家访 采访\r\nHi02A03@ 回访\r\nHj09B01= 访问 浏览\r\n"
NAMES = {"New York": ("place", "NYC", "Big Apple"), "联合国": ("organisation",)}


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_only_the_synonym_lines_of_cilin_are_read_and_senses_stay_apart(corpus, held, encoding, pack):
    import_file(corpus, "thesaurus", "cilin.txt", pack(CILIN.encode(encoding)))
    assert held("thesaurus") == {
        "访问": ("", "拜访", "造访", "浏览"),
        "拜访": ("", "访问", "造访"),
        "造访": ("", "访问", "拜访"),
        "浏览": ("", "访问"),
    }


@pytest.mark.parametrize(
    "content",
    [
        "name,type,aliases\nNew York,place,NYC; Big Apple\n联合国,organisation,\n",
        'My names\n\nAliases;Type;Name\n"NYC, Big Apple";City;New\u00a0 York\n;ORG;联合国\u200b\n',
        "名称\t类型\t别名\nNew York\t地名\tNYC、Big Apple\n联合国\t机构\t\n",
        "New York,place,NYC|Big Apple\n联合国,organization,\n",
        "name,type,Alias 1,Alias 2\nNew York,place,NYC,Big Apple\n联合国,org,,\n",
        "name,type,alias\nNew York,place,NYC\nNew York,,Big Apple\n联合国,org,\n",
        '{"name": "New York", "type": "place", "aliases": ["NYC", "Big Apple"]}\n{"name": "联合国", "type": "org"}\n',
    ],
    ids=[
        "clean",
        "title and semicolons",
        "Chinese header",
        "no header",
        "a column to an alias",
        "a row to an alias",
        "JSON Lines",
    ],
)
def test_names_are_read_as_people_save_them(corpus, held, content):
    import_file(corpus, "names", "names.txt", content.encode())
    assert held() == NAMES


@pytest.mark.parametrize(
    ("kind", "content", "expected"),
    [
        ("blocked", "breaking news\n\nvia\n", {"breaking news": ("",), "via": ("",)}),
        ("names", "Ann Lee\nBob Ray\n", {"Ann Lee": ("",), "Bob Ray": ("",)}),
        ("names", "Beyonce\u0301\n", {"Beyoncé": ("",)}),
        ("triggers", "访问\n会见\n", {"访问": ("",), "会见": ("",)}),
        ("triggers", "访问、会见 签署\n", {"访问": ("",), "会见": ("",), "签署": ("",)}),
        ("thesaurus", "访问 拜访 造访\n会见 接见\n", {"访问": ("", "拜访", "造访"), "会见": ("", "接见")}),
        ("thesaurus", "访问,拜访,造访\n会见,接见\n", {"访问": ("", "拜访", "造访"), "会见": ("", "接见")}),
        (
            "segmentation",
            "云计算 5 n\n创新办 3\n凯特琳 nz\n台中\n",
            {"云计算": ("n",), "创新办": ("",), "凯特琳": ("nz",), "台中": ("",)},
        ),
    ],
)
def test_plain_lists_need_no_header(corpus, held, kind, content, expected):
    import_file(corpus, kind, "list.txt", content.encode())
    assert held(kind) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,type\nA,place\nB,planet\n", "line 3: “planet” is not a type"),
        ("name,type\nA,place\nA,person\n", "line 3: “A” is person here and place above"),
        ("name,type\nA,place\n,person\n", "line 3: The name is empty"),
        ("name\nA\n" + "x" * 201, "line 3: .* limit of 200"),
        ("name,type\n", "holds no entries"),
        (CILIN, "into the thesaurus"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(corpus, held, content, cause):
    with pytest.raises(Refusal, match=cause):
        import_file(corpus, "names", "names.csv", content.encode())
    assert held() == {}


def test_a_file_that_unpacks_past_the_limit_is_refused(corpus, monkeypatch):
    monkeypatch.setattr(limits, "DICTIONARY_FILE_BYTES", 1000)
    with pytest.raises(Refusal, match="over the limit"):
        import_file(corpus, "blocked", "words.gz", gzip.compress(b"word\n" * 1000))


def test_importing_adds_to_what_is_there_and_says_what_it_did(owner, corpus, held):
    import_file(corpus, "names", "a.csv", "name,type,aliases\nNew York,place,NYC\n联合国,org,\n".encode())
    file = SimpleUploadedFile("b.csv", "name,aliases\nNew York,Big Apple\n联合国,\nOslo,\n".encode())
    address = f"/api/v1/corpora/{corpus.pk}/dictionaries/names/import/"
    assert api_client(owner).post(address, {"file": file}, "multipart").json() == {
        "added": 1,
        "changed": 1,
        "unchanged": 1,
    }
    assert held() == NAMES | {"Oslo": ("",)}


@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl"])
def test_an_export_imports_as_the_same_entries(owner, corpus, held, extension):
    for entry in [
        ("@handle", "person", ["=x", "-y"]),
        ("DC", "place", ["Washington, D.C."]),
        ("007", "", []),
        ("Fox", "outlet", ["Fox | News", "Fox; Friends"]),
        ("Sic", "", ["[1]"]),
        ("北京", "place", []),
    ]:
        save_entry(corpus, KINDS["names"], *entry)
    before, pages, address = held(), page_client(owner), f"/corpora/{corpus.pk}/dictionaries/names/"
    exported = pages.get(f"{address}export.{extension}").getvalue()
    clear(corpus, KINDS["names"])
    pages.post(f"{address}import/", {"file": SimpleUploadedFile(f"names.{extension}", exported)})
    assert held() == before


@pytest.mark.parametrize("kind", ["names", "blocked"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Ann Lee", "Bob Ray", "", "name", "Oslo"],
        ["Washington, D.C.", "name", "Oslo"],
        ["Oslo", "Washington, D.C.", "Acme, Inc.", "Fox | News", "1,000 Guineas", 'Ann "Red" Lee'],
    ],
)
def test_every_line_of_a_plain_list_is_an_entry(corpus, held, kind, lines):
    import_file(corpus, kind, "list.txt", "\r\n".join(lines).encode())
    assert held(kind) == {line: ("",) for line in lines if line}


def test_a_list_saved_by_a_spreadsheet_loses_its_header_and_its_quotes(corpus, held):
    import_file(corpus, "names", "list.csv", b'Name\n"Washington, D.C."\nOslo\n')
    assert held() == {"Washington, D.C.": ("",), "Oslo": ("",)}


def test_event_types_are_read_with_their_cue_words(corpus, held):
    import_file(corpus, "types", "types.csv", "type,cue words\nacquisition,收购; 并购\nvisit,\n".encode())
    assert held("types") == {"acquisition": ("", "收购", "并购"), "visit": ("",)}
