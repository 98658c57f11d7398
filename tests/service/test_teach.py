import json
from xml.etree import ElementTree

from click.testing import CliRunner

from service.cli import main
from teachd import local, presets
from teachd.operations import DELIVERY, MUDDY
from teachd.pictures.terminal import route_lines
from tests import shelf


def teachd(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def test_teach_prints_the_curriculum_that_its_flags_ask_for():
    printed = teachd("teach", "delivery", "--feature-scaffolding", "--budget", 2).stdout
    curriculum = local.run("curricula", {"domain": DELIVERY, "feature_scaffolding": True, "budget": 2})
    assert printed.count("Demonstration ") == 2
    assert "Held back: battery." in printed and "More could be taught." in printed
    for step in curriculum["steps"]:
        for line in route_lines(step["demonstration"]["scenario"], step["demonstration"]):
            assert line.strip() in printed
    assert all(sentence in printed for sentence in curriculum["belief"]["sentences"])


def test_teach_takes_designed_scenes_and_a_longest_route_and_prints_the_explanations():
    printed = teachd("teach", "skateboard", "--scenes", "designed", "--max-actions", 6).stdout
    request = {"domain": {"preset": "skateboard"}, "scenes": "designed", "max_actions": 6}
    shown = [step["demonstration"] for step in local.run("curricula", request)["steps"]]
    assert printed.count("Demonstration ") == len(shown) > 0
    assert all(one["explanation"] in printed and len(one["actions"]) <= 6 for one in shown)


def test_a_map_has_arrows_between_its_cells():
    frames = [{"agent": cell} for cell in ([1, 0], [2, 0], [1, 0], [1, 1], [1, 1], [1, 2], [0, 2])]
    lines = route_lines(MUDDY | {"items": {"battery": [3, 0]}}, {"frames": frames})
    assert [line.rstrip() for line in lines] == [
        " #  @. ↔ .   .B",
        "     ↓",
        " #   m   .   .",
        "     ↓",
        " G ← .   .   .",
    ]


def test_names_cannot_steer_the_terminal(tmp_path):
    name = "\x1b]0;x\x07\nmud"
    rows = [
        {"state": name, "action": action, "next_state": "door", "features": counts}
        for action, counts in (("cross", [1, 1]), (name, [0, 3]))
    ]
    instances = [{"name": name, "terminals": ["door"], "transitions": rows}]
    file = tmp_path / "yard.json"
    file.write_text(
        json.dumps({"features": [name, "action"], "weights": [-3, -1], "tabular": {"instances": instances}})
    )
    printed = teachd("teach", file).stdout
    assert r"\x1b]0;x\x07\nmud → door" in printed
    assert all(line.isprintable() for line in printed.split("\n"))


def test_teach_writes_two_pictures_for_each_step(tmp_path):
    request = json.dumps({"domain": presets.load("skateboard"), "budget": 2})
    assert teachd("teach", "-", "--pictures", tmp_path / "new", input=request).exit_code == 0
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == [
        "belief-1.svg",
        "belief-2.svg",
        "scenario-1.svg",
        "scenario-2.svg",
    ]
    assert "What you might expect" in "".join(ElementTree.parse(files[-1]).getroot().itertext())


def test_teach_tells_of_ties_a_false_prior_and_what_cannot_be_taught():
    domain = shelf.choices([-2, -1, -1], [1, 1, 0], [0, 3, 0]) | {"prior": [[1, 0, 0], [0, -1, 0]]}
    printed = teachd("teach", "-", input=json.dumps(domain)).stdout
    assert "Both routes are equally good to the robot" in printed
    assert "This refutes the learner's constraint [1, 0, 0]" in printed
    assert "Note that f2 never differs" in printed


def test_run_and_draw_take_a_domain_alone():
    assert (
        json.loads(teachd("run", "domains/describe", "-", input=json.dumps(shelf.YARD)).stdout)["states"] == 2
    )
    assert teachd("draw", "belief", "delivery").stdout.startswith("<svg")
    assert "Pictures are SVG" in teachd("draw", "belief", "delivery", "-o", "belief.png").stderr


def test_faults_name_their_cause(tmp_path):
    assert "neither a file nor a preset (colored_tiles, delivery" in teachd("teach", "delivry").stderr
    assert "Standard input is empty" in teachd("teach", "-", input="# nothing yet\n").stderr
    assert "This is text" in teachd("teach", "-", input="{preset: delivery, discount: '0.9'}").stderr
    assert "/pace" in teachd("teach", "delivery", "--pace", 2).stderr
    assert (
        "Is a directory"
        in teachd("draw", "belief", "-", "-o", tmp_path, input="domain: {preset: delivery}").stderr
    )


def test_draw_prints_the_apis_picture(service):
    request = {"domain": DELIVERY, "scenario": MUDDY, "routes": [{}]}
    served = service.http.post("/v1/pictures/scenario", json=request).json()["result"]["svg"]
    assert teachd("draw", "scenario", "-", input=json.dumps(request)).stdout == served + "\n"
