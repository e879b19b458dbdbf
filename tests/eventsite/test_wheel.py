import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import eventsite
from tests.processes import environment, run_eventsite, wait_for
from tests.site import Site

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_wheel_alone_serves_the_demo_with_its_pages_and_models(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    monkeypatch.chdir(tmp_path)
    variables = {"PYTHONPATH": installed, "EVENTSITE_HOME": tmp_path / "home"}
    assert str(installed / "eventsite" / "templates") in run_eventsite("diffsettings", **variables).stdout

    assert "WordNet" in next(installed.glob("*.dist-info/licenses/NOTICE")).read_text()
    for method in ("tweets", "news"):
        demo = installed / "annotation" / "demo" / f"{method}.jsonl"
        code = (
            f"import eventsite as e, json; print(json.dumps([e.__file__, e.extract({str(demo)!r}, {method!r}).events]))"
        )
        source, events = json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment(**variables)))
        assert (Path(source).parents[1], events) == (installed, eventsite.extract(demo, method).events)

    with Site(**variables) as site:
        site.token = run_eventsite("token", "admin", **variables).stdout.strip()
        assert site.get(site.get("/").headers["Location"]).status_code == 200
        assert "第一个账户" in site.get(site.get("/").headers["Location"], headers={"Accept-Language": "zh"}).text
        wait_for(lambda: len(site.api("GET", "corpora/")["results"]) == 2, "the demo corpora")
        for corpus in site.api("GET", "corpora/")["results"]:
            [run] = site.api("GET", f"corpora/{corpus['id']}/runs/")["results"]
            assert site.until_done(f"runs/{run['id']}/")["event_count"]
