import bz2
import gzip
import io
import lzma
import struct
import zipfile
import zlib

import pytest
from backports import zstd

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


@pytest.mark.parametrize("packer", [zstd, bz2, lzma])
def test_other_compressions_are_read_and_refused_when_cut(packer):
    assert_posts(read(packer.compress(CSV[:40]) + packer.compress(CSV[40:]), "download.bin"))
    with pytest.raises(Refusal, match="cut short"):
        read(packer.compress(CSV)[:-30])


def test_zstd_with_the_long_window_of_reddit_s_dumps_is_read():
    frame = bytearray(zstd.compress(CSV, options={zstd.CompressionParameter.content_size_flag: 0}))
    frame[5] = (31 - 10) << 3  # The window's descriptor.
    assert_posts(read(bytes(frame)))


def test_among_many_files_each_is_one_article():
    members = {
        "1.txt": "比分\n海燕队 3\n山鹰队 1\n白鹭队 0",
        "2.txt": "标题\n上半场。\n-----\n下半场。",
        "3.txt": "正文\n海燕队获胜。",
        "4.txt": "排名\n球队\t积分\n海燕队\t3",
    }
    assert [item.title for item in read(as_zip(members), "n.zip", "articles")] == ["比分", "标题", "正文", "排名"]
    assert len(read(as_zip({"headlines.txt": members["1.txt"]}), "n.zip", "articles")) == 4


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


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gbk") for name in ["体育新闻", "娱乐", "学校", "A股", "體育"]),
        *((name, "cp850") for name in ["Économie", "Fußball", "Educação", "Größe", "Société à Paris"]),
        ("Société", "cp1252"),
        ("体育", "utf-8"),
        ("Café", "utf-8"),
    ],
)
def test_folder_names_in_an_unstated_encoding_are_read(name, encoding):
    written = name.encode(encoding)
    data = as_zip({f"{'X' * len(written)}/1.txt": "海燕队获胜。"}).replace(b"X" * len(written) + b"/", written + b"/")
    assert read(data, "n.zip", "articles")[0].category == name


def test_the_unicode_name_that_winrar_adds_is_read():
    entry, name = zipfile.ZipInfo("__/1.txt"), "Спорт/1.txt".encode()
    entry.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"__/1.txt")) + name
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(entry, "海燕队获胜。")
    assert read(data.getvalue(), "n.zip", "articles")[0].category == "Спорт"


def feed(encoding, *summaries):
    items = b"".join(b"<item><description><![CDATA[%b]]></description></item>" % summary for summary in summaries)
    return b'<?xml version="1.0" encoding="%b"?><rss><channel>%b</channel></rss>' % (encoding.encode(), items)


@pytest.mark.parametrize(
    ("encoding", "text"), [("utf-8", "海燕队获胜"), ("gbk", "海燕队获胜"), ("utf-8", "It’s a café")]
)
def test_a_character_cut_in_half_costs_a_feed_only_that_character(encoding, text):
    whole = text.encode(encoding)
    assert texts(feed(encoding, whole[:-1], whole), "a.xml", "articles") == [text[:-1], text]


@pytest.mark.parametrize("lost", [5, 25, 45])
def test_a_feed_that_is_cut_short_is_reported_and_gives_no_half_item(lost):
    documents, (cut,) = read_all(feed("utf-8", b"Storm", b"Flood and hail")[:-lost], "a.xml", "articles")
    assert [document.text for document in documents] == ["Storm", "Flood and hail"][: 2 if lost == 5 else 1]
    assert "cut short" in cut.reason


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
