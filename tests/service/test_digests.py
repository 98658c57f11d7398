"""A domain may be named by the digest that a result gave."""

import pytest

from teachd import local
from teachd.cache import Cache
from teachd.digests import KnownDomains
from teachd.operations import OPERATIONS
from teachd.problems import Problem
from teachd.serializer import dumps
from tests import shelf
from tests.service.rig import FIRST, KEYS, SECOND, Trial, problem


def refused_at(path, domain):
    with pytest.raises(Problem) as caught:
        local.run(path, {"domain": domain})
    return caught.value.status, caught.value.errors[0]["pointer"]


@pytest.mark.parametrize(
    "operation",
    [each for each in OPERATIONS if "domain" in each.example],
    ids=lambda operation: operation.path,
)
def test_a_digest_gives_what_the_domain_gives_and_leaves_it_unchanged(service, operation):
    first = service.http.post(f"/v1/{operation.path}", json=operation.example).json()
    by_digest = operation.example | {"domain": {"digest": first["result"]["domain_digest"]}}
    assert (
        service.http.post(f"/v1/{operation.path}", json=by_digest, headers={"Connection": "close"}).json()
        == first
    )
    assert (
        local.run(operation.path, operation.example)
        == local.run(operation.path, by_digest)
        == first["result"]
    )
    kept = local._domains.named(by_digest["domain"]["digest"])
    assert dumps(kept) == kept.text


def test_the_rest_of_a_request_is_checked_against_the_named_domain():
    digest = local.run("domains/describe", {"domain": shelf.YARD})["domain_digest"]
    with pytest.raises(Problem, match="Has 3 numbers for 2 features"):
        local.run("beliefs/update", {"domain": {"digest": digest}, "belief": {"constraints": [[1, 0, 0]]}})
    assert refused_at("curricula", {"digest": digest, "weights": [-1, -1]}) == (422, "/domain/weights")


@pytest.mark.parametrize("digest", ["0" * 32, "a:*", "", 7, None, ["x"]], ids=repr)
def test_an_unknown_digest_asks_for_the_domain(service, digest):
    reply = service.http.post("/v1/curricula", json={"domain": {"digest": digest}})
    assert "again with the whole domain" in problem(reply, 422)
    assert reply.json()["errors"][0]["pointer"] == "/domain/digest"


def test_a_domain_that_is_changed_in_place_is_a_new_domain():
    domain = shelf.choices([-3, -1], [1, 1], [0, 3])
    before = local.run("demonstrations/next", {"domain": domain}, Cache())
    domain["tabular"]["instances"][0]["transitions"][1]["features"][1] = 9
    after = local.run("demonstrations/next", {"domain": domain}, Cache())
    again = local.run("demonstrations/next", {"domain": {"digest": before["domain_digest"]}}, Cache())
    assert (after["demonstration"]["actions"], again["demonstration"]["actions"]) == (["a0"], ["a1"])


def test_a_domain_without_weights_cannot_be_taught_under_its_digest():
    domain = {name: part for name, part in shelf.YARD.items() if name != "weights"}
    routes = [{"scenario": {"start": "s"}, "actions": ["a0"]}]
    fitted = local.run("weights/fit", {"domain": domain, "routes": routes})
    named = {"digest": fitted["domain_digest"]}
    assert local.run("weights/fit", {"domain": named, "routes": routes}) == fitted
    assert refused_at("curricula", named) == refused_at("curricula", domain) == (422, "/domain/weights")


def test_a_known_domain_is_not_checked_again():
    known, schema = KnownDomains(), local.find_operation("curricula").request
    first = known.load_request(schema, {"domain": shelf.YARD})["domain"]
    assert known.load_request(schema, {"domain": shelf.YARD, "seed": 1})["domain"] is first


def test_any_api_knows_a_keys_digest_and_no_other_key_does(start_redis, start):
    settings = {"redis_url": start_redis().url, "api_keys": ",".join(KEYS), "api_processes": 1}
    server, other_api = start(**settings), start("api", **settings)
    sent = Trial(server, headers=FIRST, domain={"text": "x" * 50_000})
    named = {"digest": sent.post().json()["result"]["domain_digest"]}
    for api in (server, other_api):
        trial = Trial(api, "read_domain", FIRST, domain=named)
        trial.gate.touch()
        assert trial.post().json()["result"]["value"] == 50_000
        assert problem(trial.post(SECOND), 422).startswith("/domain/digest: No domain is kept")
