"""What each kind of domain is checked for, once its features and discount are known."""

from typing import Any, Protocol

from teachd.kinds import kind_name
from teachd.schemas.fields import check_length, fault
from teachd.schemas.grids import named_features

MUST_END = "At discount 1 only routes that end count."


class KindChecks(Protocol):
    def goals(self, domain: dict[str, Any]) -> set[str]:
        """The names that a hypothesis may give as its `goals`."""

    def check(self, domain: dict[str, Any]) -> None:
        """Raise a fault unless the moves count the domain's features, and the episode can end."""


class _GridChecks:
    def goals(self, domain: dict[str, Any]) -> set[str]:
        return {symbol for symbol, tile in domain["grid"]["legend"].items() if tile["goal"]}

    def check(self, domain: dict[str, Any]) -> None:
        grid, features = domain["grid"], domain["features"]
        if domain["discount"] == 1 and not self.goals(domain) and "exit" not in grid:
            raise fault(["grid", "legend"], f"No tile has `goal: true`. {MUST_END}")
        for feature, path in named_features(grid):
            if feature not in features:
                raise fault(["grid", *path], f"Not one of the features ({', '.join(features)}).")


class _TabularChecks:
    def goals(self, domain: dict[str, Any]) -> set[str]:
        return {state for one in domain["tabular"]["instances"] for state in one.get("terminals", [])}

    def check(self, domain: dict[str, Any]) -> None:
        features = domain["features"]
        for number, instance in enumerate(domain["tabular"]["instances"]):
            where = ("tabular", "instances", number)
            if domain["discount"] == 1 and not instance.get("terminals"):
                raise fault([*where, "terminals"], f"Lists no state. {MUST_END}")
            for index, row in enumerate(instance["transitions"]):
                if len(row["features"]) != len(features):
                    check_length(row["features"], features, *where, "transitions", index, "features")


CHECKS: dict[str, KindChecks] = {"grid": _GridChecks(), "tabular": _TabularChecks()}


def checks_for(domain: dict[str, Any]) -> KindChecks:
    try:
        return CHECKS[kind_name(domain)]
    except ValueError:
        raise fault(["grid"], "Give exactly one of `grid` and `tabular`.") from None
