import base64
import json
import shutil
import zlib

import pytest

from tests.study.taking import VERSION_1, Served, command, edit, rows_of

LINKS = rows_of((VERSION_1 / "links.csv").read_text())


@pytest.fixture
def old(tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "old")
    assert command("study", folder).exit_code == 0
    yield folder
    for file in filter(lambda path: path.is_file(), VERSION_1.rglob("*")):
        assert (folder / file.relative_to(VERSION_1)).read_bytes() == file.read_bytes()


def packed(row):
    return row["link"].partition("#study/")[2]


@pytest.mark.parametrize("row", LINKS[1:5:3], ids=lambda row: row["participant"])
def test_an_old_link_gives_what_it_holds(old, row):
    held = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed(row) + "==")))
    served = Served(old)
    screens = served.take({"link": packed(row)})
    shown = [
        (one["scenario"], one["routes"][0]["actions"]) for one in screens if one["kind"] == "demonstration"
    ]
    assert shown == [
        (one["scenario"], one["actions"]) for part in held["domains"] for one in part["demonstrations"]
    ]
    asked = [one["table"]["scenario"] for one in screens if one["kind"] == "test"]
    assert asked == [test["scenario"] for part in held["domains"] for test in part["tests"]]
    stored = {(one["study"], one["participant"], one["arm"]) for one in served.export("answers.csv")}
    assert stored == {(held["study"], row["participant"], row["arm"])}
    assert served.step({"code": screens[-1]["own_code"]}) == screens[-1]


def test_what_the_old_page_kept_in_a_browser_is_taken_in(old):
    kept, served = json.loads((old / "browser-record.json").read_text()), Served(old)
    screen = served.step({"link": packed(LINKS[8])}, {"number": 0}, {"agree": True}, kept=kept)
    assert (screen["kind"], screen["game"], screen["index"]) == ("test", 0, 1)
    (row,) = served.export("answers.csv")
    assert json.loads(row["actions"]) == kept["0/test/0"]["actions"]
    assert [row[name] for name in ("informativeness", "mental_effort", "confidence", "test_seconds")] == [
        "4",
        "1",
        "1",
        "0.026",
    ]


def test_a_link_that_is_cut_short_is_explained(old):
    assert "cut short" in Served(old).post({"link": packed(LINKS[0])[:-9]}).json["detail"]


def test_old_files_and_new_records_are_analysed_together(old):
    Served(old).take("newcomer")
    printed = command("analyse", old).stdout
    assert printed.startswith("9 participants, 54 answers. 0 excluded.\n\n") and "\np_person " in printed


def test_old_files_are_analysed_without_their_folder(tmp_path):
    files = sorted((VERSION_1 / "results").iterdir())
    assert command("analyse", *files, "-o", tmp_path).stdout.startswith("8 participants, 48 answers.")
    rows = [row for file in files for row in rows_of(file.read_text()) if row["arm"] == "baseline"]
    share = sum(int(row["optimal"]) for row in rows) / len(rows)
    assert rows_of((tmp_path / "arms.csv").read_text())[0]["optimal"] == f"{share:.2f}"


def test_an_edited_grade_is_pointed_out(tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "old")
    (file,) = folder.glob("results/*p002.csv")
    file.write_text(file.read_text().replace('",0,0.175,5', '",1,0.175,5'))
    assert (
        "p002.csv, row 3 has optimal 1, which its actions do not earn." in command("analyse", folder).stdout
    )


def test_an_old_study_takes_new_words_and_no_new_design(old):
    edit(old, consent="Approved words.")
    assert Served(old).step("anna")["text"] == "Approved words."
    edit(old, length=3)
    assert "/length: Unknown field" in command("study", old).stderr
