"""Invented Chinese posts, from upload to scores and exports."""

import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import eventsite
from annotation.arithmetic.words import name_key, stem
from corpora.models import Corpus
from tests.clients import api_client, page_client
from tests.factories import finish, make_user

EVENTS = {
    "landslide": {
        "day": 6,
        "leads": [
            "【泸定县发生山体滑坡】",
            "#泸定滑坡# ",
            "四川瀘定縣山體滑坡，",
            "[泪]//@山城快报:四川泸定县突发滑坡，",
        ],
        "details": [
            "多栋房屋被埋",
            "救援队赶赴现场",
            "3人失联",
            "国道中断",
            "村民紧急转移",
            "消防员连夜搜救",
            "灾情严重",
        ],
        "gold": {"entities": [], "locations": ["泸定县", "泸定"], "keywords": ["滑坡"]},
    },
    "resignation": {
        "day": 9,
        "leads": ["【主帅赵立恒宣布辞职】", "#赵立恒辞职# ", "赵立恒昨天辞职，", "男篮主帅赵立恒昨晚正式辞职，"],
        "details": [
            "俱乐部已经确认",
            "助教接任",
            "战绩不佳",
            "向球迷道歉",
            "此前遭遇连败",
            "合同提前终止",
            "执教三个赛季",
        ],
        "gold": {"entities": ["赵立恒"], "locations": [], "keywords": ["辞职"], "dates": ["2024-05-08"]},
    },
}
OPENINGS = ["我好想", "你们也喜欢", "周末就该", "为什么总想", "好久没有", "下班后只想"]
PASTIMES = ["吃火锅", "睡懒觉", "喝奶茶", "看电影", "逛公园", "养猫咪", "做蛋糕", "听音乐"]


def invented_posts():
    draw = random.Random(1)
    for event, about in EVENTS.items():
        for lead in about["leads"] * 6:
            yield event, lead + "，".join(draw.sample(about["details"], 2)), about["day"], draw.randint(9, 13)
    for text in (opening + pastime for opening in OPENINGS for pastime in PASTIMES):
        yield "-", text, draw.randint(4, 11), draw.randint(0, 23)
    yield "-", "Good morning to all of you out there", 7, 8


LABELLED = [
    (event, {"id": f"p{n}", "text": text, "created_at": f"2024-05-{day:02}T{hour:02}:{n % 60:02}:00+08:00"})
    for n, (event, text, day, hour) in enumerate(invented_posts())
]
POSTS = [post for _, post in LABELLED]
GOLD = [{"event": name, "dates": [f"2024-05-{about['day']:02}"], **about["gold"]} for name, about in EVENTS.items()]


def file_of(name, rows):
    return SimpleUploadedFile(name, "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode())


@pytest.fixture(scope="module")
def found():
    return eventsite.extract(POSTS, "tweets", seed=1)


def test_the_python_call_tells_the_language_and_finds_the_events(found):
    landslide, resignation = sorted(found.events, key=lambda event: event["date"])
    assert (landslide["location"], landslide["date"]) == ("泸定县", "2024-05-06")
    assert landslide["latitude"] == pytest.approx(29.9, abs=0.1)
    assert (resignation["entity"], resignation["date"]) == ("赵立恒", "2024-05-08")
    assert "滑坡" in landslide["keywords"]
    assert "辞职" in resignation["keywords"]
    assert [key is not None for key in found.labels] == [event != "-" for event, _ in LABELLED]
    assert any("not Chinese" in note for note in found.notes)


@pytest.mark.parametrize("preset", ["paper", "twical"])
def test_the_published_models_read_chinese_too(preset):
    events = eventsite.extract(POSTS, "tweets", preset=preset, events=4, sweeps=20, xi=0).events
    assert "赵立恒" in [event["entity"] for event in events]


def test_posts_go_from_upload_to_verdicts_scores_and_exports(db, settings, tmp_path, found):
    settings.DATA_FOLDER = tmp_path
    owner = make_user()
    api = api_client(owner)
    corpus = Corpus.objects.get(pk=api.post("/api/v1/corpora/", {"name": "微博", "kind": "tweets"}).json()["id"])
    at = f"/api/v1/corpora/{corpus.pk}"
    api.post(f"{at}/imports/", {"file": file_of("posts.jsonl", POSTS)}, format="multipart")
    assert finish(corpus.imports.get().job).state == "done"
    run = api.post(f"{at}/runs/", {"settings": {"seed": 1}}, format="json").json()["id"]
    assert finish(corpus.runs.get().job).state == "done"
    assert api.get(f"/api/v1/runs/{run}/").json()["facts"]["skipped"] == {"not Chinese": 1}

    exported = api.get(f"/api/v1/runs/{run}/export.jsonl").getvalue().splitlines()
    assert list(map(json.loads, exported)) == found.events
    assert "赵立恒" in api.get(f"/api/v1/runs/{run}/export.csv").getvalue().decode("utf-8-sig")
    (in_sichuan,) = api.get(f"/api/v1/runs/{run}/events/", {"location": "四川省"}).json()["results"]
    assert "滑坡" in page_client(owner).get(f"/events/{in_sichuan['id']}/").text

    assert api.post(f"{at}/verdicts/", {"event": in_sichuan["id"], "answer": "correct"}).status_code == 200
    labels = SimpleUploadedFile("labels.tsv", "".join(f"{post['id']}\t{event}\n" for event, post in LABELLED).encode())
    api.post(f"{at}/gold/import/", {"files": [file_of("gold.jsonl", GOLD), labels]}, format="multipart")
    assert api.get(f"/api/v1/runs/{run}/scores/").json()["measures"]["strict"]["f1"] == 1


def test_scores_take_chinese_names_whole_but_for_their_marks():
    assert name_key("玛丽·居里") == name_key("玛丽-居里") == name_key("《玛丽・居里》") != name_key("居里")
    assert name_key("星河Ｐｒｏ") == name_key("星河 pro")
    assert stem("7.5级") == stem("７.５级")
    assert stem("地震") != stem("地震局")
