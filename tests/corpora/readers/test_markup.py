import pytest

from tests.corpora.readers.samples import as_csv, read, read_all, texts


def column(*values, kind="tweets"):
    return texts(as_csv([["text"], *([value] for value in values)]), kind=kind)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("<p>Storm</p><p>It&#39;s <b>here</b></p>", "Storm\nIt's here"),
        ('Storm <a href="https://x.example/t">#<span>news</span></a>\nnow', "Storm #news\nnow"),
        ("<div>\n<p>Storm\n  floods</p>\n<style>p {}</style></div>", "Storm floods"),
        ("<p>海燕队\n获胜。<br>球迷欢呼。</p>", "海燕队获胜。\n球迷欢呼。"),
        ("Rain &amp; &quot;hail&quot; &#x1F327; &amp;amp;", 'Rain & "hail" 🌧 &amp;'),
        (r"Update\n\nStorm", "Update\n\nStorm"),
        (r"b'It\xe2\x80\x99s \"here\"\nnow'", 'It’s "here"\nnow'),
        ('b"It\'s here &amp; now"', "It's here & now"),
        ("It<U+2019>s here <U+0001F327><U+D83D><U+DE00>", "It’s here 🌧😀"),
        (r"\u6d77\u71d5 won", "海燕 won"),
    ],
)
def test_markup_and_escapes_become_text(written, meant):
    assert column(written) == [meant]


@pytest.mark.parametrize(
    "post",
    [
        "a <b",
        "if a <b and c> d then",
        "Use <b>bold</b> or <br> here",
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "I <3 R&D, see https://x.example/?a=1&copy=2",
        r"Saved in C:\new\notes",
        r"print('\n') ends a line",
        "b'day'",
        "The space <U+200B> is invisible",
    ],
)
def test_a_post_that_only_mentions_markup_stays_as_it_is(post):
    assert column("Storm", post, "Flood") == ["Storm", post, "Flood"]


def test_a_column_that_is_written_one_way_settles_its_doubtful_values():
    assert column("a<br>b", "<b>c</b>", "d <e") == ["a\nb", "c", "d <e"]
    assert column(r"a\nb", r"c\nd") == ["a\nb", "c\nd"]
    assert column("real\nline", r"a\n\nb") == ["real\nline", r"a\n\nb"]


def test_html_that_would_take_minutes_to_parse_is_rejected():
    _, (rejected,) = read_all(f"text\n{'<div>' * 150_000}</div>\n")
    assert "over the limit" in rejected.reason


def test_an_article_s_title_and_body_are_both_cleaned():
    data = as_csv([["title", "body"], ["A &amp; B", "One<br/>Two"], ["C", "&lt;p&gt;Three&lt;/p&gt;"]])
    assert [(item.title, item.text) for item in read(data, kind="articles")] == [("A & B", "One\nTwo"), ("C", "Three")]
