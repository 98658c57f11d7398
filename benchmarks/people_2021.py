"""The people of Lee, Admoni and Simmons (2021) as histories. The data is not part of the project.

TEACHD_REFERENCE_DATA names a folder with people-2021.json, and people_2021.py, which makes tables of it.
"""

import json
import os
import runpy
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from teachd.cache import Cache
from teachd.learners import fitting
from teachd.learners.events import events_of
from teachd.learners.population import Parameters
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema

# Round numbers to start from, under a wider prior than a pilot's.
NEUTRAL = Parameters(
    goal_worth=2,
    spread=0.5,
    hunch=0.5,
    uptake=0.5,
    forgetting=0.1,
    noise=0.2,
    slip=0.01,
    effort=1,
    lure=1,
    imitation=1,
)
# Two are left as they are. The games state every sign, so they say nothing of `hunch`. And `spread` must
# also cover the doubt about a new game: fitted, it halves, and a game left out is predicted worse.
DOUBTS = {
    "goal_worth": 1,
    "uptake": 1.5,
    "forgetting": 1.5,
    "noise": 1,
    "slip": 0.6,
    "effort": 1,
    "lure": 1,
    "imitation": 1,
}


class Game(NamedTuple):
    spec: dict
    histories: list[list[dict]]
    sets: list[int]
    """Which scenes each person met. No scene of one set's tests is in another's."""
    domain: Domain

    def pilot(self, *sets):
        """The people of these sets, or all."""
        chosen = [one for one, its in zip(self.histories, self.sets, strict=True) if not sets or its in sets]
        prior = np.array(self.spec["prior"], dtype=float)
        return fitting.Pilot(self.domain, prior, [events_of(self.domain, history) for history in chosen])


def games():
    folder = Path(os.environ.get("TEACHD_REFERENCE_DATA") or sys.exit("Set TEACHD_REFERENCE_DATA."))
    data, cache = json.loads((folder / "people-2021.json").read_text()), Cache()
    as_table, found = runpy.run_path(str(folder / "people_2021.py"))["game"], {}
    for name, game in data["games"].items():
        spec, scenarios = as_table(data, name)
        blocks = [
            (one["set"], block) for one in data["people"] for block in one["blocks"] if block["game"] == name
        ]
        histories = [
            [
                {
                    "kind": "demonstration",
                    "scenario": scenarios[key],
                    "actions": game["demonstrations"][key]["actions"],
                }
                for key in block["demonstrations"]
            ]
            + [
                {"kind": "answer", "scenario": scenarios[answer["test"]], "actions": answer["actions"]}
                for answer in block["answers"]
            ]
            for _, block in blocks
        ]
        found[name] = Game(
            spec, histories, [its for its, _ in blocks], Domain(DomainSchema().load(spec), cache)
        )
    return found


def fitted_defaults(pilots):
    """One set of parameters for all the games."""
    return fitting.fit(pilots, NEUTRAL, [], DOUBTS).parameters
