"""Results as people and their spreadsheets hand them in."""

import csv
import re
import shutil
import subprocess

import pytest

from service.study.analysis.report import report_on
from teachd.problems import Problem
from tests.study.made_up import made_up, write_files
from tests.study.taking import command, rows_of


@pytest.fixture
def files(tmp_path):
    return write_files(made_up(5, per_arm=2, difficulty=0.3), tmp_path / "results")


def rewrite(file, change=lambda rows: rows, encoding="utf-8", **dialect):
    rows = change(rows_of(file.read_text("utf-8")))
    with file.open("w", encoding=encoding, newline="") as opened:
        csv.writer(opened, **dialect).writerows([rows[0], *(row.values() for row in rows)])


def setting(**cells):
    return lambda rows: [row | cells for row in rows]


def european(rows):
    return [
        row | {name: f"{float(row[name]):.9G}".replace(".", ",") for name in ("overlap", "p_person")}
        for row in rows
    ]


SAVINGS = {
    "Excel in Europe": lambda file: rewrite(file, european, "cp1252", delimiter=";"),
    "Unicode text": lambda file: rewrite(file, encoding="utf-16", delimiter="\t"),
    "sorted, with a byte order mark": lambda file: rewrite(file, lambda rows: rows[::-1], "utf-8-sig"),
    "empty last rows": lambda file: file.write_bytes(file.read_bytes() + b",,,,,,\r\n\r\n"),
    "a title": lambda file: file.write_bytes(b"Results\r\n\r\n" + file.read_bytes()),
    "capitals": lambda file: rewrite(
        file, lambda rows: [{k.title(): v.upper() for k, v in row.items()} for row in rows]
    ),
    "sent twice": lambda file: shutil.copy(file, file.with_stem(file.stem + " (1)")),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_a_file_saved_again_gives_the_same_tables(files, save):
    before = report_on([files[0].parent]).sheets
    for file in files[::2]:
        save(file)
    assert report_on([files[0].parent]).sheets == before


@pytest.mark.slow
@pytest.mark.parametrize("options", ["44,34,76", "59,34,1"], ids=["commas", "semicolons and cp1252"])
def test_files_saved_again_by_libreoffice_give_the_same_tables(files, tmp_path, options):
    assert shutil.which("soffice"), "This needs LibreOffice's `soffice` on PATH."
    program = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--infilter=CSV:44,34,76",
    ]
    converting = [
        "--convert-to",
        f"csv:Text - txt - csv (StarCalc):{options}",
        "--outdir",
        tmp_path / "saved",
    ]
    subprocess.run([*program, *converting, *files], check=True, capture_output=True, timeout=300)
    saved = sorted((tmp_path / "saved").iterdir())
    assert len(saved) == len(files) and b"0.12499999999999999" not in saved[0].read_bytes()
    assert report_on(saved).sheets == report_on(saved[::2] + files[1::2]).sheets == report_on(files).sheets


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"confidence": "55"}, "p000.csv, row 2: confidence must be a whole number from 1 to 5, not '55'"),
        ({"mental_effort": "2.5"}, "p000.csv, row 2: mental_effort must be a whole number"),
        ({"optimal": ""}, "p000.csv, row 2: optimal must be"),
        ({"overlap": "12.500.000"}, "p000.csv, row 2: overlap must be a number from 0 to 1"),
        ({"tier": "hard"}, "tier must be one of low, medium, high"),
        ({"version": "3"}, "p000.csv, row 2: version must be"),
        ({"study": "another"}, "several studies: .*p000.csv"),
        ({"participant": "p005"}, "p000.csv, row 2 and .*p005.csv, row 2 disagree"),
        ({"feature_scaffolding": "1"}, "The arm baseline has two values of feature_scaffolding: .*p000.csv"),
        ({"simulated": "1"}, "Simulated participants cannot be analysed with people"),
    ],
)
def test_a_wrong_value_is_named_with_its_file_and_row(files, cells, message):
    rewrite(files[0], setting(**cells))
    with pytest.raises(Problem, match=message):
        report_on(files)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"name,age\nAnna,3\n", "has no column participant"),
        (b"participant\np1\n", "has no column version, study"),
    ],
)
def test_a_file_that_holds_no_results_is_named(files, content, message):
    files[3].write_bytes(content)
    refused = command("analyse", files[0].parent)
    assert refused.exit_code == 1 and re.search(f"p003.csv.* {message}", refused.stderr)


def test_incomplete_files_are_excluded_with_the_reason(files):
    rewrite(files[0], lambda rows: rows[:1])
    rewrite(files[1], lambda rows: [*rows[:-1], rows[-1] | {"confidence": ""}])
    report = report_on(files)
    assert [(one.participant, one.reason) for one in report.sample.excluded] == [
        ("p000", "Incomplete: 1 of 18 tests"),
        ("p001", "Incomplete: a rating of confidence is missing"),
    ]
    assert report.sheets[1] == report_on(files[2:]).sheets[1]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("kept", "reading"), [(10, "no variation"), (1, "too few participants")])
def test_answers_that_cannot_be_tested_still_give_a_report(files, tmp_path, kept, reading):
    for file in files:
        rewrite(file, setting(optimal="1", confidence="5", informativeness="3", mental_effort="3"))
    assert f"not tested: {reading}" in command("analyse", *files[:kept], "-o", tmp_path).stdout
    assert {row["Reading"] for row in rows_of((tmp_path / "comparisons.csv").read_text())} == {reading}


def test_names_stay_text_in_the_report(files):
    for file in files[::5]:
        rewrite(file, setting(arm="<b>$\\frac$</b>"))
    rewrite(files[1], lambda rows: [rows[0] | {"participant": "=cmd()"}])
    written = report_on(files).files()
    assert "<b>" not in written["report.html"] and "&lt;b&gt;" in written["report.html"]
    assert rows_of(written["excluded.csv"])[0]["Participant"] == "'=cmd()"


def test_a_folder_and_its_export_give_the_same_report(served):
    for number in range(3):
        served.take(f"person{number}")
    command("export", served.folder, "--platform-ids")
    assert report_on([served.folder]).sheets == report_on([served.folder / "export"]).sheets
    served.take("inattentive", check=lambda screen: {"choice": screen["choices"][0]})
    served.take("slow", until="test")
    reasons = {one.reason for one in report_on([served.folder]).sample.excluded}
    assert reasons == {"Failed the attention checks", "Still at work: 0 of 3 tests"}
