"""All that a participant's browser is told. Every field is named here, so none gets out by accident."""

from service.study import Json, Run
from service.study.course import expected_minutes, progress_of, route_of
from service.study.folder import Study
from service.study.records import Record
from service.study.replies import LONGEST_COMMENT
from teachd.problems import Problem

COMPLETION_URL = "https://app.prolific.com/submissions/complete?cc="
PLACES = {"frames": "frame", "coordinates": "coordinates"}
STEERED = ("practice", "question", "test")
PHONE_WIDTH = 330
PAGE_WIDTH = 660


def consent(study: Study) -> Json:
    shown = {"text": study.conduct["consent"], "minutes": expected_minutes(study), "games": len(study.parts)}
    return _frame(study) | {"kind": "consent", "number": 0, "progress": 0} | shown


def ending(study: Study, outcome: str, on_platform: bool) -> Json:
    screen = _frame(study) | {"kind": "end", "outcome": outcome, "progress": 1}
    if code := study.conduct["codes"].get(outcome):
        screen |= {"code": code} | ({"url": COMPLETION_URL + code} if on_platform else {})
    return screen


def _frame(study: Study) -> Json:
    return {"title": study.conduct["title"], "simulated": study.simulated}


def screen_of(study: Study, record: Record, run: Run, *, narrow: bool, on_platform: bool) -> Json:
    step, number = record.step, {"number": len(record.events)}
    if step["kind"] == "end":
        return ending(study, step["outcome"], on_platform) | number
    screen = _frame(study) | number | {"progress": progress_of(study, record), "games": len(record.order)}
    screen |= {
        name: step[name] for name in ("kind", "game", "index", "count", "after", "remedy") if name in step
    }
    if step["kind"] == "comment":
        return screen | {"longest": LONGEST_COMMENT}
    if step["kind"] == "ratings":
        return screen | {
            "scales": study.ratings_after(step["after"]),
            "points": study.design["rating_points"],
        }
    if step["kind"] == "check":
        check = study.design["attention_checks"][step["index"]]
        return screen | {"question": check["question"], "choices": check["choices"]}
    painter = _Painter(study, step, run, narrow)
    return (
        screen | {"rules": painter.rules} | _scene(painter, step, study.design["arms"][record.arm]["explain"])
    )


def picture_of_state(study: Study, record: Record, run: Run, state: str, *, narrow: bool) -> Json:
    """For a table whose states have pictures: how things stand after some moves in the present scene."""
    if record.step["kind"] in STEERED:
        painter = _Painter(study, record.step, run, narrow)
        table = painter.table(record.step.get("scenario") or painter.rules["scenario"])
        if "instance" in table["scenario"] and any(one["name"] == state for one in table["states"]):
            return {"svg": painter.picture(table["scenario"] | {"start": state}, [])}
    raise Problem.at("/state", "The present screen has no such state.")


def _scene(painter: "_Painter", step: Json, explain: bool) -> Json:
    match step["kind"]:
        case "rules":
            return {"svg": painter.picture(painter.rules["scenario"], [], crop=False)}
        case "practice":
            return painter.pad(painter.rules["scenario"])
        case "demonstration":
            routes = {"The robot's route": step}
            if not explain:
                return painter.player(step["scenario"], routes)
            routes |= {"A route it did not take": step["rival"]} if "rival" in step else {}
            said = {name: step[name] for name in ("explanation", "point") if name in step}
            return painter.player(step["scenario"], routes) | said
        case "verdict":
            return _verdict(painter, step, explain)
    return painter.pad(step["scenario"])


def _verdict(painter: "_Painter", step: Json, explain: bool) -> Json:
    """Only a lesson's own questions get one. Tests never do."""
    grade = step["comparison"]
    screen = {"right": step["optimal"], "explanation": grade["explanation"] if explain else ""}
    if step["optimal"]:
        return screen
    routes = {"The robot's route": grade["nearest_optimal"], "Your route": grade["answer"]}
    moments = [[moment["optimal"], moment["answer"]] for moment in grade["alignment"]]
    return screen | painter.player(step["scenario"], routes) | {"moments": moments}


class _Painter:
    """Asks only for what does not depend on the weights."""

    def __init__(self, study: Study, step: Json, run: Run, narrow: bool) -> None:
        self.domain, self.run = study.parts[step["domain"]]["domain"], run
        self.width = PHONE_WIDTH if narrow else PAGE_WIDTH
        self.rules = run("domains/rules", {"domain": self.domain})

    def picture(self, scenario: Json, routes: list[Json], crop: bool = True) -> str:
        request = {"domain": self.domain, "scenario": scenario, "routes": routes, "width": self.width}
        return self.run("pictures/scenario", request | {"crop": crop})["svg"]

    def table(self, scenario: Json) -> Json:
        return self.run("scenarios/transitions", {"domain": self.domain, "scenario": scenario})

    def pad(self, scenario: Json) -> Json:
        pictured = any("pictures" in one for one in self.domain.get("tabular", {}).get("instances", []))
        return {"svg": self.picture(scenario, []), "table": self.table(scenario), "redraws": pictured}

    def player(self, scenario: Json, routes: dict[str, Json]) -> Json:
        states = {state["name"]: state for state in self.table(scenario)["states"]}
        played = [
            {"actions": route["actions"], "states": route["states"]}
            | {plural: [states[name].get(one) for name in route["states"]] for plural, one in PLACES.items()}
            for route in routes.values()
        ]
        drawn = [route_of(route) | {"label": label} for label, route in routes.items()]
        return {"scenario": scenario, "svg": self.picture(scenario, drawn), "routes": played}
