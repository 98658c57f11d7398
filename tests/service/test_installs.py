"""teachd installed as a user would, and run away from the checkout."""

import json
import subprocess
import sys

import pytest

from tests.live import ROOT, Teachd, environment

pytestmark = pytest.mark.shipping


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_serve_and_run_work_when_installed(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path)], check=True)
    teachd = tmp_path / "venv/bin/teachd"

    (tmp_path / "request.yaml").write_text("domain: {preset: delivery}")
    command = [teachd, "run", "demonstrations/next", "request.yaml"]
    result = json.loads(subprocess.check_output(command, cwd=tmp_path, env=environment()))
    assert result["information_gain"] > 0

    with Teachd("serve", tmp_path, [teachd], cwd=tmp_path) as server:
        reply = server.http.post("/v1/demonstrations/next", json={"domain": {"preset": "delivery"}})
        assert reply.json()["result"] == result
        assert server.http.get("/docs/swagger-ui-bundle.js").status_code == 200
        assert "/playground/main.js" in server.http.get("/").text
        for file in (ROOT / "service/playground").rglob("*.*"):
            assert server.http.get(f"/{file.relative_to(ROOT / 'service')}").status_code == 200, file
        picture = server.http.post("/v1/pictures/belief", json={"domain": {"preset": "delivery"}})
        assert picture.json()["result"]["svg"].startswith("<svg")
