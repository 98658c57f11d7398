"""What a real robot was seen to do, found among the states and actions of a domain."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from teachd import limits, progress
from teachd.errors import InputError, within
from teachd.mdp import routes
from teachd.mdp.kind import DomainKind
from teachd.mdp.routes import Route
from teachd.mdp.world import Scenario, World

Json = dict[str, Any]


@dataclass
class Sightings:
    """What the robot did in one world."""

    world: World
    routes: dict[int, Route] = field(default_factory=dict)
    """By their places among all routes."""
    policy: dict[int, int] = field(default_factory=dict)
    """From state to pair, or to -1 where the robot's action is not on offer."""
    values: dict[int, float] = field(default_factory=dict)
    """A Q-table's, by pair."""
    policy_starts: list[int] = field(default_factory=list)
    """The starts that were named with the policy, or else all of its instance."""


def locate(kind: DomainKind, observed: Json) -> list[Sightings]:
    """`observed` has `routes`, a `policy` or both."""
    logged = [_as_actions(kind, route, index) for index, route in enumerate(observed.get("routes", []))]
    tables = observed.get("policy", [])
    entries = [("routes", *each) for each in enumerate(logged)] + [
        ("policy", *each) for each in enumerate(tables)
    ]
    found: list[Sightings] = []
    for world, members in _worlds(kind, entries):
        found.append(seen := Sightings(world))
        if sum(each.world.mdp.graph.state_count for each in found) > limits.STATES:
            raise InputError(
                f"The maps and goals of these logs have over {limits.STATES:,} states in all, which is the "
                "limit. Use fewer goals, or larger cells.",
                "routes" if logged else "policy",
            )
        for (name, index, entry), start in members:
            with within(name, index):
                if name == "routes":
                    seen.routes[index] = _followed(world, start, entry)
                else:
                    _add_policy(seen, start, entry)
    return found


def _as_actions(kind: DomainKind, route: Json, index: int) -> Json:
    if "poses" not in route:
        return route
    with within("routes", index, "poses"):
        return kind.route_along(route["poses"])


def _worlds(kind: DomainKind, entries: list[Any]) -> Iterator[tuple[World, list[tuple[Any, Any]]]]:
    """Each world that the entries need, with those entries and their starts, if they name any."""
    scenarios: dict[int, Scenario] = {}
    for place, (name, index, entry) in enumerate(entries):
        if "scenario" not in entry:
            with suppress(InputError):  # the domain has no start of its own
                scenarios[place] = kind.complete({})
        else:
            with within(name, index, "scenario"):
                scenarios[place] = kind.complete(_with_some_start(entry))
                kind.check_buildable(scenarios[place])
    for group in kind.groups(scenarios):
        progress.report(group[0] / len(entries))
        world = kind.world_of(kind.essentials([scenarios[place] for place in group]))
        yield world, [(entries[place], _start(world, scenarios[place], entries[place])) for place in group]
    if unplaced := [entry for place, entry in enumerate(entries) if place not in scenarios]:
        world = kind.family()
        if len(world.mdp.graph.state_bounds) > 2:
            detail = "The domain has several instances, so a scenario must say which this policy is for."
            raise InputError(detail, *unplaced[0][:2], "scenario")
        yield world, [(entry, None) for entry in unplaced]


def _with_some_start(entry: Json) -> Scenario:
    """A policy needs only its instance named."""
    table = entry.get("values") or entry["actions"]
    only_instance = isinstance(table, dict) and entry["scenario"].keys() == {"instance"}
    return entry["scenario"] | ({"start": next(iter(table))} if only_instance else {})


def _start(world: World, scenario: Scenario, entry: Any) -> int:
    if not (states := world.find(scenario)):
        raise InputError(f"The instance has no state {scenario['start']!r}.", *entry[:2], "scenario", "start")
    return states[0]


def _followed(world: World, start: int, logged: Json) -> Route:
    route = routes.follow(world, start, logged["actions"], logged.get("states"))
    if len(route.pairs) < len(logged["actions"]):
        raise InputError(routes.why_impossible(world, route, logged["actions"]), "actions", len(route.pairs))
    if not route.pairs:
        raise InputError("The route has no actions.", "actions")
    return route


def states_by_name(world: World, instance: int) -> dict[str, int]:
    states = range(*world.mdp.graph.state_bounds[instance : instance + 2])
    return dict(zip(world.state_names(states), states, strict=True))


def _add_policy(seen: Sightings, start: Any, entry: Json) -> None:
    """Tables often have rows for walls and other states that never occur, so some may be unknown."""
    world, form = seen.world, "values" if entry.get("values") else "actions"
    states = states_by_name(world, int(world.mdp.graph.instance_of(np.asarray(start or 0))))
    if states.keys().isdisjoint(entry[form]):
        some = ", ".join(map(repr, list(states)[:3]))
        raise InputError(
            f"None of these is a state of the instance. Its states have names such as {some}.", form
        )
    names_a_start = start is not None and entry.get("scenario", {}).keys() != {"instance"}
    seen.policy_starts += [start] if names_a_start else [one for one in states.values() if world.starts[one]]
    for name, row in entry[form].items():
        if row and name in states and not world.mdp.terminal[state := states[name]]:
            with within(form, name):
                values = _by_pair(world, state, row if form == "values" else {row: 0})
            # A row of equal values was never visited, and makes no choice.
            if len(values) < 2 or len(set(values.values())) > 1:
                seen.policy[state] = max(values, key=values.__getitem__, default=-1)
                seen.values |= values if form == "values" else {}


def _by_pair(world: World, state: int, values: dict[str, float]) -> dict[int, float]:
    """The values of those actions that are on offer."""
    offered, by_pair = routes.on_offer(world, state), {}
    for action, value in values.items():
        if (name := world.spelling(action)) in offered:
            by_pair[offered[name]] = value
        elif name not in world.action_names:
            raise InputError(
                f"The domain has no action {action!r}. It has {', '.join(world.action_names[:20])}."
            )
    return by_pair
