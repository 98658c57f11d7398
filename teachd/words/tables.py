"""The rules of a table of transitions, from its spec."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from teachd.mdp.world import Scenario
from teachd.words import practice
from teachd.words.english import listed, quoted
from teachd.words.kind import KindWords
from teachd.words.phrases import Wording

Row = dict[str, Any]
# A longer list of names says less than "some".
MOST_NAMED = 6


class TableWords(KindWords):
    names_its_fork = True
    has_a_menu = True

    @property
    def instances(self) -> list[dict[str, Any]]:
        return self.spec["tabular"]["instances"]

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return [row for instance in self.instances for row in _live_rows(instance)]

    @cached_property
    def actions(self) -> list[str]:
        return list(dict.fromkeys(row["action"] for row in self.rows))

    @cached_property
    def ends(self) -> list[str]:
        return list(dict.fromkeys(end for one in self.instances for end in one.get("terminals", [])))

    @cached_property
    def ends_vary(self) -> bool:
        return any(set(one.get("terminals", [])) != set(self.ends) for one in self.instances)

    def usual_wording(self) -> dict[str, Wording]:
        return {}

    def action(self, name: str) -> str:
        return self.spec["tabular"].get("action_names", {}).get(name, name)

    def has_chance(self) -> bool:
        return any(0 < row.get("probability", 1) < 1 for one in self.instances for row in one["transitions"])

    def practice(self) -> Scenario:
        return practice.in_a_table(self.instances[0])

    def _named(self, actions: list[str]) -> str:
        return listed((quoted(self.action(action)) for action in actions), "or")

    def aim(self) -> str:
        if not self.ends:
            return "The task has no end: the robot keeps acting, and makes the most of its moves."
        if self.ends_vary or not _can_be_listed(self.ends):
            return "Choose one action after another until the task is done."
        return f"Choose one action after another, to get to {listed(map(quoted, self.ends), 'or')}."

    def rules(self) -> Iterator[str]:
        among = f": {self._named(self.actions)}" if len(self.actions) <= MOST_NAMED else ""
        yield f"At each move the robot chooses one of the actions on offer{among}."
        if self.has_chance():
            yield "Chance plays a part: an action does not always turn out the same way."
        if len(self.instances) > 1:
            yield "The task changes from one scene to the next."

    def occasions(self, feature: str) -> Iterator[tuple[float | None, str]]:
        column = self.spec["features"].index(feature)
        counting = [row for row in self.rows if row["features"][column]]
        if not counting:
            return
        amounts = {row["features"][column] for row in counting}
        amount = amounts.pop() if len(amounts) == 1 else None
        yield amount, self._when(counting)

    def _when(self, counting: list[Row]) -> str:
        """The plainest description that fits these rows."""
        if len(counting) == len(self.rows):
            return "for each move"
        actions, places = ([*dict.fromkeys(row[key] for row in counting)] for key in ("action", "next_state"))
        if len(actions) <= MOST_NAMED and len(counting) == self._rows_with("action", actions):
            return f"each time the robot chooses {self._named(actions)}"
        if _can_be_listed(places) and len(counting) == self._rows_with("next_state", places):
            return f"each time the robot gets to {listed(map(quoted, places), 'or')}"
        if not self.ends_vary and set(places) <= set(self.ends):
            return "for some of the moves that end the task"
        if len(actions) <= MOST_NAMED and len(actions) < len(self.actions):
            return f"at times when the robot chooses {self._named(actions)}"
        return "for most moves" if 2 * len(counting) > len(self.rows) else "for some moves"

    def _rows_with(self, key: str, names: list[str]) -> int:
        return sum(row[key] in names for row in self.rows)

    def idle_actions(self) -> dict[str, str]:
        return dict.fromkeys(self.actions, "That does nothing here.")


def _can_be_listed(states: list[str]) -> bool:
    """States that go by numbers mean nothing to a learner."""
    return len(states) <= MOST_NAMED and all(any(map(str.isalpha, state)) for state in states)


def _live_rows(instance: dict[str, Any]) -> list[dict[str, Any]]:
    ends = set(instance.get("terminals", []))
    return [row for row in instance["transitions"] if row["state"] not in ends and row.get("probability", 1)]
