import pytest

import teachd
from tests.study.taking import Served, command, edit, rows_of, scripted_reply

IDS = {"PROLIFIC_PID": "5f3a9c0b7d1e4a6b8c2d0e1f", "STUDY_ID": "60aa11bb22cc", "SESSION_ID": "s3ss10nabcd"}


def held_in(files, *words):
    return [word for word in words if any(word.encode() in file.read_bytes() for file in files)]


@pytest.mark.parametrize(
    "path", ["progress", "export/answers.csv", "export/platform-ids.csv", "preview", "erase"]
)
@pytest.mark.parametrize(
    "key", [None, "Bearer ", "Bearer 0123456789abcdef0123456789abcdef", "Bearer é", "Basic Og=="]
)
def test_the_researchers_calls_need_the_key(served, path, key):
    method, headers = "POST" if path in ("preview", "erase") else "GET", {"Authorization": key} if key else {}
    assert served.http.open(f"/study/researcher/{path}", method=method, headers=headers).status_code == 401


def test_platform_ids_are_kept_apart_and_exported_only_when_asked_for(served):
    participant = served.take(IDS)[-1]["participant"]
    command("export", served.folder)
    exported = list((served.folder / "export").iterdir())
    assert len(exported) == 4 and not held_in([*exported, *served.folder.glob("records.*")], *IDS.values())
    assert IDS["PROLIFIC_PID"] not in served.researcher("progress").text
    command("export", served.folder, "--platform-ids")
    assert rows_of((served.folder / "export/platform-ids.csv").read_text()) == [
        {"participant": participant, "status": "completed"} | IDS
    ]


@pytest.mark.parametrize("by", ["platform id", "name", "command"])
def test_an_erased_participant_leaves_no_trace(served, by):
    participant = served.take(IDS, comment={"comment": "my own words"})[-1]["participant"]
    other = served.take("ben", until="test")[-1]
    traces = (participant, "my own words", *IDS.values())
    assert len(held_in(list(served.folder.iterdir()), *traces)) == 5
    if by == "command":
        assert participant in command("erase", served.folder, IDS["PROLIFIC_PID"]).output
    else:
        name = participant if by == "name" else IDS["PROLIFIC_PID"]
        assert served.researcher("erase", {"id": name}).json == {"erased": participant}
    assert held_in(list(served.folder.iterdir()), *traces) == []
    assert served.step("ben") == other
    assert served.researcher("erase", {"id": participant}).status_code == 404


@pytest.mark.parametrize("arm", ["baseline", "closed_loop"])
def test_a_preview_goes_to_the_end_and_records_nothing(served, arm):
    screens = [served.researcher("preview", {"arm": arm}).json]
    while (screen := screens[-1])["kind"] != "end":
        kept = {name: screen[name] for name in ("number", "record") if name in screen}
        screens.append(
            served.researcher("preview", {"arm": arm, "reply": scripted_reply(screen)} | kept).json
        )
    assert screen["outcome"] == "completed"
    assert any(one["kind"] == "question" for one in screens) == (arm == "closed_loop")
    assert not list(served.folder.glob("*.sqlite"))


def test_the_histories_are_a_request_for_learners_fit(served):
    for number in range(5):
        served.take(f"person{number}")
    served.take("inattentive", check=lambda screen: {"choice": screen["choices"][0]})
    served.take("early", until="practice")
    request = served.researcher("export/histories-delivery.json").json
    assert len(request["histories"]) == 5
    assert all([entry["kind"] for entry in one[-3:]] == ["answer"] * 3 for one in request["histories"])
    assert teachd.run("learners/fit", request)["people"] == 5


def test_every_event_is_exported_in_order(served):
    screens = served.take("anna")
    events = served.export("events.csv")
    assert [(int(row["number"]), row["kind"]) for row in events] == [
        (one["number"], one["kind"]) for one in screens[:-1]
    ]


def test_the_researchers_own_ratings_reach_the_report(folder):
    trust = {"after": "teaching", "question": "Do you trust it?", "lowest": "No", "highest": "Fully"}
    edit(folder, ratings={"trust": trust}, rating_points=7, arms={"one": {}})
    command("study", folder)
    served = Served(folder)
    for name, point in {"anna": 7, "ben": 6}.items():
        served.take(name, ratings={"ratings": {"trust": point}})
    assert [row["rating_trust"] for row in served.export("answers.csv")] == ["7"] * 3 + ["6"] * 3
    assert command("analyse", folder).exit_code == 0
    assert rows_of((folder / "report/arms.csv").read_text())[0]["trust"] == "6.50"
