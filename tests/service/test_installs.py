"""teachd installed as a user would, and run away from the checkout."""

import json
import shutil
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


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs into a new environment and gives its `bin`. The user's folder has modules named like ours."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name in ("worker", "service"):
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('This is the user\\'s own {name}.py.')")

    def installed(*packages):
        subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
        subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", *packages], check=True)
        return tmp_path / "venv/bin"

    return installed


def test_the_tutorial_runs_from_a_wheel_with_no_redis(install, tmp_path):
    programs = install(wheel(tmp_path), "nbclient", "ipykernel")
    shutil.copy(ROOT / "docs/tutorial.ipynb", tmp_path)
    variables = environment() | {"PATH": str(programs)}
    subprocess.run(["jupyter-execute", "tutorial.ipynb"], cwd=tmp_path, env=variables, check=True)
    assert "dirty tray" in (tmp_path / "kitchen.yaml").read_text()
    assert list(programs.parent.glob("lib/*/site-packages/teachd/py.typed"))


@pytest.mark.parametrize("source", [wheel, git_url])
def test_serve_and_run_work_when_installed(source, install, tmp_path):
    teachd = install(source(tmp_path)) / "teachd"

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
