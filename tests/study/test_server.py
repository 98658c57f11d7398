import os
import subprocess
from pathlib import Path

import pytest

from service.study.folder import lock, researcher_key
from teachd.problems import Problem
from tests.live import ROOT, TEACHD, environment
from tests.study.crowd import StudyServer, audit, crowd
from tests.study.taking import command, edit, new_study, rows_of


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = new_study(tmp_path_factory.mktemp("study"))
    edit(
        folder,
        arms={
            "both": {},
            "baseline": {"counterfactual_scaffolding": False},
            "loop": {"teaching": "lesson", "max_steps": 3},
        },
    )
    with StudyServer(folder, tmp_path_factory.mktemp("logs"), workers=1, long_workers=1) as running:
        yield running


def test_participants_reach_neither_the_api_nor_the_playground_nor_the_folder(server):
    http = server.running.http
    for path in ("/v1/presets", "/v1/presets/delivery", "/metrics", "/study/researcher/progress"):
        assert http.get(path).status_code == 401
    assert http.post("/v1/curricula", json={"domain": {"preset": "delivery"}}).status_code == 401
    for path in (
        "/playground/main.js",
        "/docs",
        "/openapi.yaml",
        "/study/materials.json",
        "/study/parts/%2e%2e/main.js",
    ):
        assert http.get(path).status_code == 404
    assert http.get("/").text == http.get("/study?PROLIFIC_PID=anna").text
    key = {"Authorization": f"Bearer {researcher_key(server.folder)}"}
    assert http.get("/v1/presets", headers=key).status_code == 200


def test_the_api_process_loads_no_numpy_though_the_materials_were_computed_at_its_start(server):
    assert "numpy" not in Path(f"/proc/{server.running.child('api')}/maps").read_text()


def test_the_design_cannot_change_under_a_running_server(server, folder):
    with pytest.raises(Problem, match="A server is running"):
        lock(server.folder, alone=True)
    held = lock(folder, alone=False)
    edit(folder, length=3)
    assert "A server is running" in command("study", folder).stderr
    os.close(held)


def test_every_acknowledged_answer_outlives_a_killed_server(server):
    logs = crowd(server, people=7, kills=1, thinking=0.01, screens=14)
    acknowledged, wrong, arms = audit(server.folder, logs)
    assert acknowledged > 7 * 14 and wrong == 0 and sorted(arms.values()) == [2, 2, 3]
    assert any(exchange.tries > 1 for log in logs for exchange in log)
    assert "simulated-" not in server.running.output


def test_a_faulty_study_file_stops_the_server_with_its_cause(folder):
    edit(folder, consent="")
    ended = subprocess.run(
        [*TEACHD, "serve", "--study", folder],
        cwd=ROOT,
        env=environment(port=0),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode == 1 and ended.stderr.endswith("study.yaml: /consent: Must not be empty.\n")


@pytest.mark.slow
def test_a_dry_run_is_marked_everywhere_and_leaves_the_study_alone(folder):
    printed = command("dry-run", folder, "--participants", "20").stdout
    assert printed.startswith("SIMULATED") and "People needed" in printed
    assert not list(folder.glob("*.sqlite"))
    command("export", folder / "dry-run")
    for file in [*(folder / "dry-run/report").iterdir(), *(folder / "dry-run/export").iterdir()]:
        assert "simulated" in file.read_text().lower()
        assert file.name.startswith("simulated-") or file.name == "report.html"
    sizes = rows_of((folder / "dry-run/report/simulated-people-needed.csv").read_text())
    assert int(sizes[0]["In each arm"]) > int(sizes[1]["In each arm"]) > int(sizes[2]["In each arm"])
    assert command(
        "analyse", folder / "dry-run/export/simulated-answers.csv", "-o", folder / "again"
    ).stdout.startswith("SIMULATED")
