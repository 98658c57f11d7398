"""The defaults of teachd/schemas/learners.py, from all three games: python -m benchmarks.fit_defaults"""

from dataclasses import asdict

from benchmarks.people_2021 import fitted_defaults, games
from benchmarks.timing import row, table
from teachd.schemas.learners import LearnerSchema


def main():
    shipped = LearnerSchema().load({})
    table("The model of a person", "parameter", "fitted", "shipped")
    for name, value in asdict(fitted_defaults([game.pilot() for game in games().values()])).items():
        if name != "emphasis":
            row(name, f"{value:.3g}", f"{shipped[name]:.3g}")


if __name__ == "__main__":
    main()
