import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from eventsite.accounts.services import create_token
from tests.factories import make_user
from tests.processes import PATIENCE, environment

ROOT = Path(__file__).parents[3]


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="The guide needs curl and jq on PATH.")
def test_the_guides_script_goes_from_upload_to_scores(live_server, worker, tmp_path):
    [script] = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    folder = shutil.copytree(ROOT / "annotation/demo", tmp_path / "demo")
    variables = environment(SITE=live_server.url, TOKEN=create_token(make_user())[1], no_proxy="*")
    result = subprocess.run(["sh", "-c", script], cwd=folder, env=variables, capture_output=True, timeout=PATIENCE * 2)
    assert (result.returncode, result.stderr) == (0, b"")
    event, scores = map(json.loads, result.stdout.splitlines())
    assert (event["entity"], event["date"], event["location"]) == ("Norvale Air", "2024-05-06", "Dublin")
    assert "Norvale Air,2024-05-06,Dublin" in (folder / "events.csv").read_text(encoding="utf-8")
    assert min(scores.values()) > 0.5
