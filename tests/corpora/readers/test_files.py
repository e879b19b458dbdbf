import gzip

import pytest

from corpora.readers.options import Options
from corpora.readers.rows import read_rows
from eventsite import limits
from eventsite.errors import Refusal
from tests.corpora.readers.samples import POSTS, as_csv, as_workbook, as_zip, assert_posts, read, read_all, texts, utc

CSV = as_csv(POSTS)
RSS = """<?xml version="1.0" encoding="gb2312"?><rss version="2.0"><channel><title>青岚日报</title>
<item><title>海燕队击败山鹰队</title><guid>a2</guid><category>体育</category><pubDate>2031-03-05 08:30:00</pubDate>
<description><![CDATA[<p>海燕队&nbsp;<b>获胜</b>。</p><script>x()</script><p>球迷欢呼。</p>]]></description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>a1</id><title>A &lt; B</title><summary>Short</summary>
<updated>2031-03-05T08:30:00+08:00</updated><content type="html">&lt;p&gt;The whole story&lt;/p&gt;</content>
<author><name>Ada</name></author></entry></feed>"""


@pytest.mark.parametrize(
    "data",
    [gzip.compress(CSV), as_zip({"a.csv": CSV}), as_zip({"in/a.xlsx.gz": gzip.compress(as_workbook(POSTS))})],
    ids=["gzip", "zip", "a gzipped workbook in a zip"],
)
def test_archives_are_known_by_their_content(data):
    assert_posts(read(data, "download.bin"))


def test_what_else_a_zip_holds_is_skipped_or_reported():
    members = {"a.csv": CSV, "__MACOSX/._a.csv": b"\0\5", ".DS_Store": b"\0", "logo.svg": b"<svg/>", "README.md": b"Hi"}
    documents, rejected = read_all(as_zip(members), "all.zip")
    assert_posts(documents)
    assert [row.file for row in rejected] == ["all.zip/README.md", "all.zip/logo.svg"]


def test_text_files_are_articles_with_their_folders_as_categories():
    members = {
        "新闻/体育/12.txt": "海燕队获胜\r\n\r\n海燕队击败山鹰队。".encode("gbk"),
        "7.txt": "星河公司上市。\n股价上涨。",
    }
    assert [(item.id, item.title, item.text, item.category) for item in read(as_zip(members), "n.zip", "articles")] == [
        ("7", "", "星河公司上市。\n股价上涨。", ""),
        ("12", "海燕队获胜", "海燕队击败山鹰队。", "体育"),
    ]


def test_folder_names_from_chinese_windows_are_read():
    data = as_zip({"XXXXXXXX/1.txt": "海燕队获胜。"}).replace(b"XXXXXXXX", "体育新闻".encode("gbk"))
    assert read(data, "n.zip", "articles")[0].category == "体育新闻"


def test_pasted_text_is_posts_headlines_or_articles():
    assert texts('[Live] Rain, wind\n\n"Hail" too\n', "Pasted text") == ["[Live] Rain, wind", '"Hail" too']
    assert len(read("海燕队获胜\n星河公司上市\n青岚市长访问白鹭港", "Pasted text", "articles")) == 3
    assert texts("标题一\n正文。\n\n还是正文。\n---\n第二篇。", "Pasted text", "articles") == [
        "标题一\n正文。\n\n还是正文。",
        "第二篇。",
    ]


def test_an_rss_file_is_read_in_its_declared_encoding_as_plain_text():
    (item,) = read(RSS.encode("gbk"), "feed.xml", "articles", time_zone="Asia/Shanghai")
    assert (item.id, item.title, item.text, item.category) == (
        "a2",
        "海燕队击败山鹰队",
        "海燕队 获胜。\n球迷欢呼。",
        "体育",
    )
    assert item.time == utc("2031-03-05 00:30")


def test_an_atom_entry_gives_its_content_and_not_its_summary():
    (item,) = read(ATOM, "feed", "articles")
    assert (item.title, item.text, item.author, item.time) == (
        "A < B",
        "The whole story",
        "Ada",
        utc("2031-03-05 00:30"),
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"%PDF-1.7", "cannot be read"),
        ("a.xls", b"<html><table></table></html>", "cannot be read"),
        ("a.docx", as_zip({"[Content_Types].xml": b""}), "cannot be read"),
        ("a.csv", "id,text\n1,Hello there\n".encode("utf-16-le"), "utf-16-le"),
        ("a.gz", gzip.compress(CSV)[:-30], "cut short"),
        ("a.zip", as_zip({"a.csv": CSV})[:-30], "cut short"),
        ("a.xlsx", as_zip({"xl/workbook.xml": b"<"}), "not a workbook"),
    ],
    ids=["pdf", "html", "word", "utf-16 unmarked", "cut gzip", "cut zip", "broken workbook"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_name_and_the_cause(name, data, cause):
    with pytest.raises(Refusal, match=f"^{name[0]}.*{cause}"):
        read(data, name)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: as_zip({"a.csv": data})], ids=["gzip", "zip"])
def test_an_archive_may_unpack_to_only_so_much(pack, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    assert len(read(pack(b"text\n" + b"Hello\n" * 16_000))) == 16_000
    with pytest.raises(Refusal, match="unpacks to more than"):
        read(pack(b"text\n" + b"Hello\n" * 17_000))


def test_archives_may_nest_only_so_deep():
    data = CSV
    for _ in range(limits.ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert_posts(read(data))
    with pytest.raises(Refusal, match="deep"):
        read(gzip.compress(data))


@pytest.mark.parametrize(
    "data", [b"text\n" + b"x" * 2**21, b'[{"text": "' + b"x" * 2**21 + b'"}]'], ids=["csv", "json"]
)
def test_one_line_or_value_may_be_only_so_long(data, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_BYTES", 2**19)
    with pytest.raises(Refusal, match="over the limit"):
        read(data)


@pytest.mark.parametrize("wrong", [{"encoding": "rot13"}, {"time_zone": "../Mars"}, {"date_order": "myd"}])
def test_an_option_that_means_nothing_is_refused(wrong):
    with pytest.raises(Refusal):
        Options.among(wrong)


def test_other_tables_are_read_by_their_names_or_by_position():
    names = {"name": ["名称"], "type": ["类型"]}
    assert list(read_rows("a.csv", "词表\n\n类型;名称\nplace;白鹭港\n".encode("gbk"), names)) == [
        ("a.csv, line 4", {"name": "白鹭港", "type": "place"})
    ]
    assert [row for _, row in read_rows("a.txt", b"Quill,person\nLumen\n", names, ["name", "type"])] == [
        {"name": "Quill", "type": "person"},
        {"name": "Lumen", "type": None},
    ]
    with pytest.raises(Refusal, match="No row names the columns"):
        list(read_rows("a.csv", b"Quill,person\n", names))
