import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import teachd
from teachd.problems import Problem
from tests.study.taking import Served, command, edit, new_study, scripted_reply

PROLIFIC = {"PROLIFIC_PID": "5f3a9c0b7d1e4a6b8c2d0e1f", "STUDY_ID": "60aa11bb", "SESSION_ID": "s3ss10n"}
ANONYMOUS = {"code": "0123456789abcdef0123", "fresh": True}


def with_arms(folder, **arms):
    edit(folder, arms=arms)
    assert command("study", folder).exit_code == 0
    return Served(folder)


def test_a_participant_passes_every_screen_and_the_server_grades(folder):
    served = with_arms(folder, both={})
    tests = served.study.parts["delivery"]["tests"]

    def right_but_for_the_second(screen):
        (key,) = (test["answer"] for test in tests if test["scenario"] == screen["table"]["scenario"])
        wasted = ["pickup" if screen["table"]["scenario"]["carrying"] else "dropoff"] * (screen["index"] == 1)
        return {"actions": wasted + key["actions"]}

    screens = served.take(PROLIFIC, test=right_but_for_the_second, comment={"comment": "=1+1"})
    teaching = ["demonstration", "demonstration", "ratings", "check", "check"]
    assert [one["kind"] for one in screens] == [
        "consent",
        "rules",
        "practice",
        *teaching,
        *["test", "ratings"] * 3,
        "comment",
        "end",
    ]
    assert [one["progress"] for one in screens] == sorted({one["progress"] for one in screens})
    rows = served.export("answers.csv")
    assert [(row["optimal"], float(row["regret"])) for row in rows] == [("1", 0), ("0", 1), ("1", 0)]
    assert {row["comment"] for row in rows} == {"'=1+1"}
    history = [{"kind": "demonstration", "scenario": one["scenario"]} for one in screens[3:5]]
    asked = [one["table"]["scenario"] for one in screens if one["kind"] == "test"]
    rated = teachd.run(
        "tests/difficulty", {"domain": {"preset": "delivery"}, "history": history, "tests": asked}
    )
    assert [float(row["p_person"]) for row in rows] == pytest.approx(
        [one["p_person"] for one in rated["tests"]]
    )


def test_each_ending_has_its_code_and_only_prolifics_people_get_its_link(served):
    codes = served.study.conduct["codes"]
    endings = {
        "completed": served.take(PROLIFIC)[-1],
        "no_consent": served.take("ben", consent={"agree": False})[-1],
        "failed_attention": served.take("cy", check=lambda screen: {"choice": screen["choices"][0]})[-1],
    }
    for outcome, screen in endings.items():
        assert (screen["outcome"], screen["code"]) == (outcome, codes[outcome])
        assert screen["url"] == f"https://app.prolific.com/submissions/complete?cc={codes[outcome]}"
    assert served.step(PROLIFIC) == endings["completed"]
    *before, last = served.take(ANONYMOUS)
    assert last["code"] == codes["completed"] and "url" not in last
    assert not any(code in json.dumps(before) for code in codes.values())


def test_one_missed_check_is_allowed(served):
    def miss_the_first(screen):
        return scripted_reply(screen) if screen["index"] else {"choice": screen["choices"][0]}

    assert served.take("anna", check=miss_the_first)[-1]["outcome"] == "completed"
    assert served.export("participants.csv")[0]["checks_failed"] == "1"


def test_nothing_is_stored_without_consent(served):
    served.step(PROLIFIC)
    served.take(PROLIFIC, consent={"agree": False})
    assert served.step(PROLIFIC, {"number": 3}, {"agree": True})["kind"] == "consent"
    assert served.store.standings() == []
    assert not any(PROLIFIC["PROLIFIC_PID"].encode() in file.read_bytes() for file in served.folder.iterdir())


@pytest.mark.parametrize(
    ("first", "later"),
    [(PROLIFIC, PROLIFIC["PROLIFIC_PID"].upper()), (ANONYMOUS, {"code": ANONYMOUS["code"]})],
)
def test_someone_who_comes_back_to_a_new_server_carries_on(served, first, later):
    screen = served.take(first, until="test")[-1]
    assert Served(served.folder).step(later) == screen


def test_a_reply_counts_once_however_often_it_comes(served):
    screen = served.take("anna", until="test")[-1]
    reply = scripted_reply(screen)
    with ThreadPoolExecutor(4) as pool:
        servers = [served, Served(served.folder)] * 2
        after = list(pool.map(lambda server: server.step("anna", screen, reply), servers))
        list(pool.map(lambda server: server.step("ben", {"number": 0}, {"agree": True}), servers))
    assert after[0]["number"] == screen["number"] + 1 and after == [after[0]] * 4
    assert served.step("anna", screen, {"actions": ["up"]}) == after[0]
    assert served.step("anna", {"number": 99}, {}) == after[0]
    assert [json.loads(row["actions"]) for row in served.export("answers.csv")] == [reply["actions"]]
    assert len(served.store.standings()) == 2


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("ratings", {"ratings": {"informativeness": 55, "mental_effort": 1}}),
        ("ratings", {"ratings": {"informativeness": 2}}),
        ("check", {"choice": "Perhaps"}),
        ("test", {"actions": ["fly"]}),
        ("test", {"actions": ["up"], "states": ["nowhere", "else"]}),
        ("test", {"actions": ["up"], "optimal": True}),
        ("comment", {"comment": "x" * 2001}),
    ],
)
def test_a_faulty_reply_is_refused_and_changes_nothing(folder, kind, reply):
    served = with_arms(folder, both={})
    screen = served.take("anna", until=kind)[-1]
    assert served.post("anna", screen, reply).status_code == 422
    assert served.step("anna") == screen


@pytest.mark.parametrize(
    ("who", "message"),
    [
        ("{{%PROLIFIC_PID%}}", "does not hold your participant id"),
        ({"code": "a" * 20}, "cut short"),
        ({"code": "a"}, "cut short"),
    ],
)
def test_a_link_that_names_nobody_is_explained(served, who, message):
    assert message in served.post(who).json["detail"]


def test_a_study_may_require_a_platform_id(folder):
    edit(folder, require_platform_id=True)
    assert Served(folder).post(ANONYMOUS).status_code == 403
    assert Served(folder).post(PROLIFIC).status_code == 200


def test_every_arm_gets_the_same_rules_picture_practice_and_length(served):
    openings = [served.take(f"person{number}", until="practice") for number in range(5)]
    assert len({one.arm for one in served.store.standings()}) == 5
    kept = [
        [{k: v for k, v in one.items() if k not in ("participant", "progress")} for one in some]
        for some in openings
    ]
    assert kept == [kept[0]] * 5
    rules = kept[0][1]
    assert "battery" in rules["svg"] and "mud" in rules["svg"] and "goal" in rules["rules"]["aim"]


def test_the_closed_loop_follows_the_answers_and_keeps_clear_of_the_tests(folder):
    served = with_arms(folder, loop={"teaching": "lesson", "max_steps": 8})
    screens = served.take("anna")
    history = served.store.records()[0].history("delivery")
    assert len(history) == 8 and {"demonstration", "question", "verdict"} <= {one["kind"] for one in screens}
    tests = [test["scenario"] for test in served.study.parts["delivery"]["tests"]]
    request = {"domain": {"preset": "delivery"}, "exclude": tests}
    for length, entry in enumerate(history):
        step = teachd.run("lessons/next", request | {"history": history[:length]})
        assert entry["scenario"] == (step.get("test") or step["demonstration"]["scenario"]) not in tests
    assert {(row["lesson_end"], row["teaching_steps"]) for row in served.export("answers.csv")} == {
        ("max_steps", "8")
    }


def test_a_lesson_ends_by_itself_for_someone_who_is_always_right(folder):
    def rightly(screen):
        answer = {"scenario": screen["table"]["scenario"]} | scripted_reply(screen)
        (grade,) = teachd.run("tests/grade", {"domain": {"preset": "delivery"}, "answers": [answer]})[
            "answers"
        ]
        return {"actions": grade["nearest_optimal"]["actions"]}

    served = with_arms(folder, loop={"teaching": "lesson", "max_steps": 60})
    assert all(one["right"] for one in served.take("anna", question=rightly) if one["kind"] == "verdict")
    assert served.export("answers.csv")[0]["lesson_end"] == "mastered"


def test_an_answer_is_not_acknowledged_while_the_queue_is_down(folder):
    down = set()

    def run(operation, request):
        if operation in down:
            raise Problem(503, "Not now.")
        return teachd.run(operation, request)

    served = Served(folder, run)
    screen = served.take("anna", until="test")[-1]
    down.add("tests/grade")
    reply = {"actions": ["up"] * 7}
    assert served.post("anna", screen, reply).status_code == 503 and served.export("answers.csv") == []
    down.clear()
    assert served.step("anna", screen, reply)["number"] == screen["number"] + 1


def test_designed_scenes_serve_as_demonstrations_lessons_and_tests(folder):
    edit(folder, tests={"per_tier": 1, "scenes": "designed"})
    loop = {"teaching": "lesson", "scenes": "designed", "max_steps": 3}
    served = with_arms(folder, designed={"scenes": "designed", "explain": True}, loop=loop)
    for name in ("anna", "ben"):
        screens = served.take(name)
        assert all(one["explanation"] for one in screens if one["kind"] == "demonstration")
        assert screens[-1]["outcome"] == "completed"


def test_a_table_with_chance_can_be_studied(tmp_path):
    def fork(name, risk, length):
        rows = [
            ("start", "detour", "end", 1, [0, length]),
            ("start", "ford", "end", 1 - risk, [0, 1]),
            ("start", "ford", "wet", risk, [1, 1]),
            ("wet", "wade", "end", 1, [0, 1]),
        ]
        fields = ("state", "action", "next_state", "probability", "features")
        return {
            "name": name,
            "terminals": ["end"],
            "starts": ["start"],
            "transitions": [dict(zip(fields, row, strict=True)) for row in rows],
        }

    forks = [
        fork(f"{risk}/{length}", risk, length) for risk in (0.1, 0.3, 0.5, 0.9) for length in range(2, 9)
    ]
    file = tmp_path / "river.json"
    file.write_text(
        json.dumps(
            {"features": ["soaking", "minute"], "weights": [-4.2, -1], "tabular": {"instances": forks}}
        )
    )
    served = Served(new_study(tmp_path / "study", "--domain", file, "--tests", "1"))
    assert [served.take(f"person{number}")[-1]["outcome"] for number in range(5)] == ["completed"] * 5
    served.take("looking", until="practice")
    assert "wade" in served.step("looking", state="wet")["svg"]
    assert served.post("looking", state="elsewhere").status_code == 422
