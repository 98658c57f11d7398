"""The seam between teaching and whoever is taught."""

from collections.abc import Iterable
from typing import Protocol, Self, TypeVar

import numpy as np

from teachd.errors import within
from teachd.learners.choices import Scenes
from teachd.learners.events import Event


class Learner(Protocol):
    """What is known of a learner at one moment. It never changes."""

    def after(self, event: Event) -> Self:
        """The learner once this has been shown, told or answered."""

    def gains(self, scenes: Scenes) -> np.ndarray:
        """What a demonstration of each scene would gain, in the learner's own measure. 0 is nothing."""

    def chances(self, scenes: Scenes) -> np.ndarray:
        """The chance of a right answer in each scene."""


AnyLearner = TypeVar("AnyLearner", bound=Learner)


def after_all(learner: AnyLearner, events: Iterable[Event]) -> AnyLearner:
    """A fault is placed by its event's index."""
    for index, event in enumerate(events):
        with within(index):
            learner = learner.after(event)
    return learner
