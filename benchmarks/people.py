"""How well people's answers are predicted: python -m benchmarks.people [CALIBRATION.svg]

Each figure is for people and scenes left out of the fit: one set of the 2021 study is fitted and the other
predicted, both ways round. It needs the data that benchmarks/people_2021.py describes.
"""

import sys
from itertools import product
from pathlib import Path

import numpy as np
from scipy import optimize

from benchmarks import calibration
from benchmarks.particle_filter import ParticleFilter
from benchmarks.people_2021 import fitted_defaults, games
from benchmarks.timing import row, table
from teachd.learners import fitting
from teachd.learners.events import ANSWER
from teachd.learners.ideal import IdealLearner
from teachd.learners.impression import impression_of
from teachd.learners.learner import after_all
from teachd.learners.person import Person
from teachd.learners.population import Population
from teachd.teaching import evidence
from teachd.teaching.knowledge import Knowledge
from teachd.teaching.models import EXACT, CounterfactualModel

SETS = [0, 1]
FILTER_SEEDS = 3
KAPPAS = [0.03, 0.1, 0.3, 1.0, 2.0, 4.0]
MODEL = CounterfactualModel(EXACT)
# Kept by content, since the same beginnings of histories come again and again.
FILTERS = {}


def split(history):
    return [one for one in history if one.kind != ANSWER], [one for one in history if one.kind == ANSWER]


def scored(answer, p_right, likeliest_wrong):
    """The chance of being right, whether it was, and whether the likeliest wrong answer was the one given."""
    return (
        p_right,
        answer.optimal,
        not answer.optimal and not answer.slipped and likeliest_wrong == answer.taken,
    )


class PersonModel:
    def __init__(self, parameters):
        self.parameters = parameters

    @classmethod
    def fitted(cls, pilots):
        return cls(fitted_defaults(pilots))

    def refitted(self, pilot):
        """As learners/fit does."""
        return PersonModel(fitting.fit([pilot], self.parameters, pilot.domain.features).parameters)

    def forecasts(self, pilot, own_answers=False):
        untaught = Person.untaught(Population.of(pilot.domain, pilot.belief, self.parameters))
        for demonstrations, answers in map(split, pilot.histories):
            person = after_all(untaught, demonstrations)
            for answer in answers:
                choices = answer.offered or answer.choices
                right, wrong, _ = person.forecast(choices)
                yield scored(answer, right, wrong and choices.answers.index(wrong))
                person = person.after(answer) if own_answers else person


def rows_of(domain, event):
    """A wrong answer's constraint, or else those of the robot's route."""
    if event.mistake is not None:
        return -event.mistake[None]
    return domain.cache.get(conveyed_rows, domain, event.entry)


def conveyed_rows(domain, entry):
    return evidence.conveyed(MODEL, domain.situation(entry["scenario"]), entry, None).rows


class FilterModel:
    """Each particle takes the best of the scene's loop-free routes, and a lapse is right half the time."""

    def __init__(self, kappa, stepped, lapse=0.0):
        self.kappa, self.stepped, self.lapse = kappa, stepped, lapse

    @classmethod
    def fitted(cls, pilots, kappas=KAPPAS, forms=(False, True)):
        fits = []
        for kappa, stepped in product(kappas, forms):
            shares, right, _ = np.vstack([list(cls(kappa, stepped).forecasts(one)) for one in pilots]).T
            best = optimize.minimize_scalar(
                lambda lapse, p=shares, y=right: log_loss((1 - lapse) * p + lapse / 2, y), bounds=(1e-3, 1)
            )
            fits.append((best.fun, kappa, stepped, best.x))
        return cls(*min(fits)[1:])

    def forecasts(self, pilot, own_answers=False):
        for demonstrations, answers in map(split, pilot.histories):
            seen = tuple(demonstrations)
            for answer in answers:
                choices = answer.offered or answer.choices
                shares = np.mean(
                    [self._shares(pilot, seen, seed, choices) for seed in range(FILTER_SEEDS)], 0
                )
                p_right = (1 - self.lapse) * shares[choices.right].sum() + self.lapse / 2
                yield scored(answer, p_right, np.where(choices.right, -1, shares).argmax())
                seen += (answer,) * own_answers

    def _shares(self, pilot, seen, seed, choices):
        particles = self._after(pilot, seen, seed)
        best = (choices.missed @ particles.points.T).argmin(axis=0)
        return np.bincount(best, particles.weights, len(choices.right))

    def _after(self, pilot, seen, seed):
        key = (pilot.domain.key, self.kappa, self.stepped, seed, *(event.key for event in seen))
        if key not in FILTERS:
            if seen:
                before, rows = self._after(pilot, seen[:-1], seed), rows_of(pilot.domain, seen[-1])
            else:
                before, rows = (
                    ParticleFilter(np.random.default_rng(seed), self.kappa, self.stepped),
                    pilot.belief,
                )
            FILTERS[key] = before.after(rows)
        return FILTERS[key]


class Constant:
    def __init__(self, pilots):
        self.rate = np.mean(
            [one.optimal for pilot in pilots for history in pilot.histories for one in split(history)[1]]
        )

    def forecasts(self, pilot, own_answers=False):
        return [scored(one, self.rate, None) for history in pilot.histories for one in split(history)[1]]


class Ideal:
    def forecasts(self, pilot, own_answers=False):
        domain = pilot.domain
        untaught = IdealLearner.of(domain, MODEL, Knowledge.of(pilot.belief, pilot.belief, domain.weights))
        for demonstrations, answers in map(split, pilot.histories):
            taught = after_all(untaught, demonstrations)
            for answer in answers:
                robot, start = domain.situation(answer.scenario)
                scene = impression_of(domain).of_scenes(robot, np.array([start]))
                yield scored(
                    answer, domain.cache.get(IdealLearner.chances, taught, scene)[0].clip(0.01, 0.99), None
                )


def log_loss(p_right, right):
    return -np.log(np.where(right, p_right, 1 - p_right)).mean()


def predicted(pilots, model_for, own_answers=False):
    """(answers, 3) for each game. `model_for(game, set)` gives the model that may predict those people."""
    return {
        game: np.vstack([list(model_for(game, s).forecasts(by_set[s], own_answers)) for s in SETS])
        for game, by_set in pilots.items()
    }


def report(name, by_game):
    p_right, right, named = np.vstack(list(by_game.values())).T
    losses = [log_loss(p_right, right), *(log_loss(*scores.T[:2]) for scores in by_game.values())]
    row(
        name,
        *(f"{loss:.3f}" for loss in losses),
        f"{named.sum() / (1 - right).sum():.0%}" if named.any() else "",
    )
    return p_right, right


def main(picture=None):
    pilots = {name: {s: game.pilot(s) for s in SETS} for name, game in games().items()}
    columns = ["all", *pilots, "wrong answers named"]

    def for_all_games(fit):
        models = {s: fit([by_set[1 - s] for by_set in pilots.values()]) for s in SETS}
        return lambda _, s: models[s]

    def for_each_game(fit):
        models = {(game, s): fit(pilots[game][1 - s], s) for game in pilots for s in SETS}
        return lambda game, s: models[game, s]

    person, tuned = for_all_games(PersonModel.fitted), for_all_games(FilterModel.fitted)
    table("Log loss in nats, from the demonstrations alone", "model", *columns)
    report("a constant", predicted(pilots, for_all_games(Constant)))
    report("`p_correct`, clipped to 1-99%", predicted(pilots, lambda *_: Ideal()))
    for name, stepped in [("smooth", False), ("stepped", True)]:
        authors = for_all_games(lambda some, form=stepped: FilterModel.fitted(some, [2.0], [form]))
        report(f"particle filter, {name}, κ = 2", predicted(pilots, authors))
    curves = {"particle filter": report("particle filter, κ and form fitted", predicted(pilots, tuned))}
    report(
        "the same, fitted to the game",
        predicted(pilots, for_each_game(lambda one, _: FilterModel.fitted([one]))),
    )
    curves["p_person"] = report("`p_person`, one fit for all games", predicted(pilots, person))
    refitted = for_each_game(lambda one, s: person(None, s).refitted(one))
    report("the same, after `learners/fit` on the game", predicted(pilots, refitted))

    table("With the person's own earlier answers too", "model", *columns)
    report("particle filter, κ and form fitted", predicted(pilots, tuned, own_answers=True))
    report("`p_person`, one fit for all games", predicted(pilots, person, own_answers=True))

    table("Each game when fitted on the other two", "model", *columns)
    for name, fit in [
        ("a constant", Constant),
        ("particle filter", FilterModel.fitted),
        ("`p_person`", PersonModel.fitted),
    ]:
        models = {
            game: fit([pilots[other][s] for other in pilots if other != game for s in SETS])
            for game in pilots
        }
        report(name, predicted(pilots, lambda game, _, models=models: models[game]))
    if picture:
        Path(picture).write_text(calibration.plot(curves), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
