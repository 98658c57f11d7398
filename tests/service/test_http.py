"""Bodies, errors and look-ups, on the real operations."""

import json
import re
import sys

import psutil
import pytest

from teachd import presets
from tests.service.rig import problem

NEXT = "/v1/demonstrations/next"
DELIVERY = json.dumps({"domain": {"preset": "delivery"}})


@pytest.mark.parametrize(
    "kind", [None, "application/x-www-form-urlencoded", "text/plain", "application/json"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_body_is_json_whatever_it_is_called(service, kind, encoding):
    headers = {"Content-Type": kind} if kind else {}
    reply = service.http.post(NEXT, content=DELIVERY.encode(encoding), headers=headers)
    assert reply.json()["result"]["information_gain"] > 0


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        ("", 400, "The body is empty"),
        ("{'domain': 1}", 400, "line 1, column 2"),
        ("[" * 5000, 400, "nesting limit"),
        ("[]", 422, "must be an object"),
        ("{}", 422, "/domain: Missing"),
        ('{"domain": {"preset": "delivery"}, "beleif": {}}', 422, "/beleif: Unknown field"),
        (
            '{"domain": {"preset": "delivery", "weights": [1, NaN, 1]}}',
            422,
            "/domain/weights/1: Numbers must",
        ),
        ('{"domain": {"preset": "delivery", "weights": [1, 1]}}', 422, "/domain/weights: Has 2 numbers"),
        ('{"domain": {"preset": "delivery", "weights": [1, 1, 1]}}', 422, "/domain/weights: "),
    ],
    ids=range(9),
)
def test_a_bad_body_is_a_problem_that_names_the_cause(service, body, status, detail):
    assert detail in problem(service.http.post(NEXT, content=body), status)


def test_error_lists_and_quoted_text_are_capped(service):
    reply = service.http.post(NEXT, json={f"{'x' * 2000}{number}": 1 for number in range(1000)})
    assert "first 20 faults" in problem(reply, 422)
    assert len(reply.json()["errors"]) == 20
    assert len(reply.content) < 20_000


def test_a_grid_with_40_optional_cells_is_refused_from_its_size(service):
    legend = {"G": {"goal": True}, "m": {"leave": {"mud": 1}}}
    grid = {
        "map": ["G" + "m" * 40 + "."],
        "legend": legend,
        "step": {"action": 1},
        "optional": [{"tile": "m"}],
    }
    domain = {"features": ["mud", "action"], "weights": [-3, -1], "grid": grid}
    assert "16,384" in problem(service.http.post(NEXT, json={"domain": domain}), 422)


def test_wrong_paths_and_methods_are_problems(service):
    assert "/docs" in problem(service.http.get("/v1/nothing"), 404)
    assert "delivery" in problem(service.http.get("/v1/presets/nothing"), 404)
    reply = service.http.get(NEXT)
    assert "POST" in problem(reply, 405)
    assert reply.headers["Allow"] == "OPTIONS, POST"


def test_a_presets_spec_is_the_same_domain_as_its_name(service):
    listed = service.http.get("/v1/presets").json()["presets"]
    assert [preset["name"] for preset in listed] == presets.names()
    spec = service.http.get("/v1/presets/delivery").json()
    assert (
        service.http.post(NEXT, json={"domain": spec}).json()
        == service.http.post(NEXT, content=DELIVERY).json()
    )


def test_the_docs_page_serves_its_own_assets(service):
    assets = re.findall(r'(?:src|href)="(.*?)"', service.http.get("/docs").text)
    assert len(assets) >= 3
    for asset in assets:
        assert asset.startswith("/docs/")
        assert service.http.get(asset).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="needs a process's memory map")
def test_only_workers_load_numpy(service):
    def has_numpy(pid):
        return any("numpy" in region.path for region in psutil.Process(pid).memory_maps())

    service.http.post(NEXT, content=DELIVERY)
    assert has_numpy(service.workers("quick")[0])
    assert not any(has_numpy(process.pid) for process in psutil.Process(service.child("api")).children())
