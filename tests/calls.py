"""Operations called in process, each result checked against its schema."""

import pytest

from teachd.cache import Cache
from teachd.local import find_operation, run
from teachd.problems import Problem

PRESETS = ["delivery", "colored_tiles", "skateboard"]
_caches = [Cache()]


def forget():
    """Later calls start cold."""
    _caches[0] = Cache()


def call(path, domain, **body):
    result = run(
        path, {"domain": {"preset": domain} if isinstance(domain, str) else domain, **body}, _caches[0]
    )
    del result["domain_digest"]
    assert find_operation(path).result().validate(result) == {}
    return result


def refusal(path, domain, **body):
    """The first fault as "pointer: detail"."""
    with pytest.raises(Problem) as caught:
        call(path, domain, **body)
    assert caught.value.status == 422
    return "{pointer}: {detail}".format(**caught.value.errors[0])


def belief_of(domain, constraints, **options):
    return call("beliefs/update", domain, belief={"constraints": constraints}, **options)["belief"]


def teach(domain, **options):
    """The results of `next`, each given the belief of the one before, until done."""
    steps = []
    while not (step := call("demonstrations/next", domain, **options))["done"]:
        steps.append(step)
        options["belief"] = step["belief"]
        assert len(steps) < 100
    return steps


def best_actions(domain, scenario):
    graded = call("tests/grade", domain, answers=[{"scenario": scenario, "actions": []}])
    return graded["answers"][0]["nearest_optimal"]["actions"]
