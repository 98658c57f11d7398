"""Real maps, large tables and long histories over HTTP: python -m benchmarks.large [SECTION...] [SEED]

The seed is fresh unless given, so nothing is tuned to the inputs. Output is Markdown.
"""

from statistics import median

import psutil

from benchmarks import workloads
from benchmarks.timing import main, ms, row, serving, table, typical
from tests import shelf

NEXT = "demonstrations/next"
MAPS = {"plain": ({}, {}), "slip 0.2": ({}, {"slip": 0.2}), "discount 0.99": ({"discount": 0.99}, {})}


def cold_and_warm(timed, domain, rng):
    """Long work warms a long worker first, so the warm calls begin with two that are not timed."""
    cold = timed(NEXT, {"domain": domain})

    def warm():
        return timed(NEXT, {"domain": domain, "belief": workloads.new_belief(domain, rng)})

    warm(), warm()
    return cold, typical(warm, 5)


def maps(rng):
    table("The next demonstration on random maps, exact, ms", "map", "cold", "worst", "warm", "worst", "MB")
    cases = [(100, name, 10) for name in MAPS] + [(95, "plain", 3), (300, "plain", 3)]
    for side, name, count in cases:
        more, grid = MAPS[name]
        with serving() as (server, timed):
            domains = (shelf.random_grid(rng.integers(2**31), side, **grid) | more for _ in range(count))
            cold, warm = zip(*(cold_and_warm(timed, domain, rng) for domain in domains), strict=True)
            workers = server.workers("quick") + server.workers("long")
            held = max(psutil.Process(pid).memory_info().rss for pid in workers)
        figures = (median(cold), max(cold), median(warm), max(warm))
        row(f"{side} x {side}, {name}, {count} maps", *map(ms, figures), f"{held / 2**20:.0f}")


def calls(rng):
    paths = {
        "select": ("tests/select", {}),
        "curriculum": ("curricula", {}),
        "smallest curriculum": ("curricula", {"search": "optimal"}),
        "first lesson step": ("lessons/next", {}),
        "describe": ("domains/describe", {}),
    }
    table("Other calls on 100 x 100, each cold, ms", "map", *paths)
    for name, (more, grid) in MAPS.items():
        domain = shelf.random_grid(rng.integers(2**31), 100, **grid) | more
        with serving() as (_, timed):
            taken = [
                timed(path, {"domain": workloads.unseen(domain, rng), **body})
                for path, body in paths.values()
            ]
        row(name, *map(ms, taken))


def others(rng):
    def seed():
        return rng.integers(2**31)

    table("Tables and many features, ms, three domains each", "work", "median", "worst")
    with serving() as (_, timed):
        cases = {
            "3,000 states with chance, next, cold": lambda: timed(
                NEXT, {"domain": workloads.tangle(seed(), 3_000)}
            ),
            "20 x 20, 8 features, next, warm": lambda: cold_and_warm(
                timed, shelf.random_grid(seed(), 20, 8), rng
            )[1],
            "20 x 20, 12 features, curriculum": lambda: timed(
                "curricula", {"domain": shelf.random_grid(seed(), 20, 12)}
            ),
        }
        for name, case in cases.items():
            taken = [case() for _ in range(3)]
            row(name, ms(median(taken)), ms(max(taken)))


def contradictions(rng):
    table("Contradictory observations on `delivery`, ms", "kind", "2,000", "20,000", "ratio")
    domain = {"preset": "delivery"}
    kinds = {
        "constraints": lambda count: [
            {"kind": "constraint", "constraint": one} for one in rng.normal(size=(count, 3)).tolist()
        ],
        "answers": lambda count: workloads.random_answers(domain, count, rng),
    }
    for name, observations in kinds.items():
        bodies = [{"domain": domain, "observations": observations(count)} for count in (2_000, 20_000)]
        with serving() as (_, timed):
            few, many = (timed("beliefs/update", body) for body in bodies)
        row(name, ms(few), ms(many), f"{many / few:.1f}")


if __name__ == "__main__":
    main(maps, calls, others, contradictions)
