"""The four arms and the closed loop on simulated learners: python -m benchmarks.learners

A simulated learner holds a belief, compares each demonstration with the routes of a few weights drawn
from it, and answers a test by planning under one such weight. Nothing here says anything about people.
"""

from dataclasses import dataclass, field

import numpy as np

from teachd import presets
from teachd.belief.revision import belief_of
from teachd.local import run
from teachd.problems import Problem

PRESETS = ["delivery", "colored_tiles", "skateboard"]
LEARNERS = 20
LENGTH = 7
ARMS = {
    "baseline": {"counterfactual_scaffolding": False},
    "features": {"counterfactual_scaffolding": False, "feature_scaffolding": True},
    "counterfactuals": {},
    "both": {"feature_scaffolding": True},
}
KINDS = {"attentive": {}, "forgetful": {"forgetting": 0.25}, "noisy": {"counterfactuals": 2, "noise": 0.15}}


@dataclass
class Learner:
    preset: str
    rng: np.random.Generator
    counterfactuals: int = 8
    forgetting: float = 0
    """The chance of losing each learned constraint at each demonstration."""
    noise: float = 0
    """The relative spread of each weight when answering."""
    learned: list = field(default_factory=list)

    def constraints(self):
        return presets.load(self.preset)["prior"] + self.learned

    def watch(self, scenario):
        self.learned = [row for row in self.learned if self.rng.random() >= self.forgetting]
        request = {
            "belief": {"constraints": self.constraints()},
            "observations": [{"kind": "demonstration", "scenario": scenario}],
            "counterfactuals": "sampled",
            "samples": self.counterfactuals,
            "seed": int(self.rng.integers(2**31)),
        }
        after = call("beliefs/update", self.preset, **request)["belief"]["constraints"]
        self.learned += [row for row in after if row not in self.constraints()]

    def answer(self, scenario):
        """Weights under which a loop pays give no route, so the learner draws again."""
        drawn = belief_of(np.array(self.constraints(), float)).sample(200, self.rng)
        for weights in drawn * self.rng.normal(1, self.noise, drawn.shape):
            domain = {"preset": self.preset, "weights": weights.tolist()}
            try:
                graded = run(
                    "tests/grade", {"domain": domain, "answers": [{"scenario": scenario, "actions": []}]}
                )
            except Problem:
                continue
            return graded["answers"][0]["nearest_optimal"]["actions"]
        raise RuntimeError("every draw from the belief loops")


def call(operation, preset, **request):
    return run(operation, {"domain": {"preset": preset}, **request})


def closed_loop(learner, held_out):
    """Returns the number of demonstrations shown."""
    history = []
    while (step := call("lessons/next", learner.preset, history=history, exclude=held_out))[
        "step"
    ] != "finished":
        if step["step"] == "ask":
            history.append(
                {"kind": "answer", "scenario": step["test"], "actions": learner.answer(step["test"])}
            )
        else:
            history.append({"kind": "demonstration", "scenario": step["demonstration"]["scenario"]})
            learner.watch(history[-1]["scenario"])
    return sum(entry["kind"] == "demonstration" for entry in history)


def regret(learner, tests):
    answers = [{"scenario": test, "actions": learner.answer(test)} for test in tests]
    return np.mean(
        [one["normalized_regret"] for one in call("tests/grade", learner.preset, answers=answers)["answers"]]
    )


def trial(preset, arm, kind, seed):
    signs = np.diag(np.sign(presets.load(preset)["weights"])).tolist()
    held_out = [
        t["scenario"] for t in call("tests/select", preset, belief={"constraints": signs}, seed=seed)["tests"]
    ]
    learner, shown = Learner(preset, np.random.default_rng(seed), **KINDS[kind]), 0
    if arm == "closed loop":
        shown = closed_loop(learner, held_out)
    elif arm in ARMS:
        for step in call("curricula", preset, length=LENGTH, exclude=held_out, **ARMS[arm])["steps"]:
            learner.watch(step["demonstration"]["scenario"])
            shown += 1
    return regret(learner, held_out), shown


def main():
    print("Normalised regret on held-out tests, in %: mean ± standard error (demonstrations shown)\n")
    print(f"| simulated learner | {' | '.join(['untaught', *ARMS, 'closed loop'])} |\n{'|---' * 7}|")
    for kind in KINDS:
        cells = []
        for arm in ["untaught", *ARMS, "closed loop"]:
            regrets, shown = np.transpose(
                [trial(p, arm, kind, seed) for p in PRESETS for seed in range(LEARNERS)]
            )
            error = regrets.std(ddof=1) / len(regrets) ** 0.5
            cells.append(f"{100 * regrets.mean():.2f} ± {100 * error:.2f} ({shown.mean():.0f})")
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
