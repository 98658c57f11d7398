"""`teachd fit`: poses, and logs as people save them."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from service.cli import main
from teachd.documents import read_document
from teachd.errors import InputError
from teachd.mdp.poses import route_along
from teachd.schemas.domains import DomainSchema
from tests import shelf
from tests.calls import call
from tests.library.fitting import robots

HALL = {
    "features": ["distance", "carpet"],
    "weights": [-1, -1.5],
    "grid": {
        "map": [
            "............",
            "....cccc....",
            "....cccc....",
            "....cccc...G",
            "....cccc....",
            "###.cccc.###",
            "....#.......",
        ],
        "legend": {"G": {"goal": True}, "c": {"step": {"distance": 1, "carpet": 1}}},
        "step": {"distance": 1},
        "resolution": 0.5,
        "origin": [-2, 1, 0.3],
        "diagonal": True,
        "blocked_moves": "unavailable",
    },
}
GRID = DomainSchema().load(HALL)["grid"]


@pytest.fixture(scope="module")
def routes():
    """Each with its actions and poses."""
    robot = robots.robot_in(HALL)
    found = [
        robots.logged_route(robot, np.random.default_rng(0), start=int(s)) for s in robot.candidates[::4]
    ]
    places = [robot.world.places(robot.route(int(start)).states) for start in robot.candidates[::4]]
    return [route | {"poses": place["poses"]} for route, place in zip(found, places, strict=True)]


@pytest.fixture
def fit(tmp_path):
    def run(*logs, domain=HALL, name="log.csv", options=("--json",)):
        (tmp_path / "domain.json").write_text(json.dumps(robots.unweighted(domain)))
        paths = [tmp_path / f"{number or ''}{name}" for number in range(len(logs))]
        for path, log in zip(paths, logs, strict=True):
            path.write_bytes(log if isinstance(log, bytes) else log.encode())
        arguments = ["fit", *map(str, (tmp_path / "domain.json", *paths, *options))]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def pose_rows(routes):
    return [
        (number, step, x, y)
        for number, route in enumerate(routes)
        for step, (x, y) in enumerate(route["poses"])
    ]


def as_csv(header, rows, separator=","):
    return "\n".join([header, *(separator.join(map(str, row)) for row in rows)])


def test_poses_at_any_rate_and_with_noise_give_the_route(routes):
    rng = np.random.default_rng(0)
    for route in routes:
        poses = np.array(route["poses"])
        times = np.linspace(0, len(poses) - 1, 7 * len(poses))
        dense = np.column_stack([np.interp(times, range(len(poses)), column) for column in poses.T])
        paused = np.repeat(dense, np.where(times < 0.5, 20, 1), axis=0)
        corners = poses[[0, *1 + np.flatnonzero(np.diff(poses, 2, axis=0).round(3).any(axis=1)), -1]]
        for log in (poses, corners, paused + rng.normal(0, 0.03, paused.shape)):
            assert route_along(GRID, log.tolist())["actions"] == route["actions"]


@pytest.mark.parametrize(
    ("poses", "message"),
    [([[0, 2], [40, 2]], "off the map"), ([[0, 2.5], [0, 2.51]], "ends in the cell where it starts")],
)
def test_poses_that_are_no_route_are_refused(poses, message):
    with pytest.raises(InputError, match=message):
        route_along(GRID, poses)


def test_poses_never_lead_through_a_wall():
    grid = GRID | {"map": ["..#.G", "..#..", "..#.."], "origin": [0, 0, 0]}
    with pytest.raises(InputError, match=r"cross a wall near \[0.75, 0.75\]"):
        route_along(grid, [[0.25, 0.75], [2.25, 0.75]])


SAVED_AS = {
    "semicolons": lambda rows: as_csv("Route;Time;X;Y", rows, ";").replace(".", ",").encode("cp1252"),
    "excel unicode": lambda rows: (
        as_csv("route\tt\tx (m)\ty (m)", rows, "\t").replace("\n", "\r\n").encode("utf-16")
    ),
    "title and blanks": lambda rows: "\ufeffHall log,,,\n,,,\n" + as_csv("run,step,x,y", rows) + "\n,,,\n\n",
    "sorted by x": lambda rows: as_csv("route,time,x,y", sorted(rows, key=lambda row: row[2])),
    "names once": lambda rows: as_csv("route,time,x,y", [("" if t else n, t, x, y) for n, t, x, y in rows]),
    "rostopic": lambda rows: as_csv(
        "route,%time,field.pose.pose.position.x,field.pose.pose.position.y", rows
    ),
    "true minus": lambda rows: as_csv("route,time,x,y", rows).replace("-", "\u2212"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_log_of_poses_gives_what_its_actions_give(fit, routes, form):
    wanted = call(
        "weights/fit",
        HALL,
        routes=[{part: route[part] for part in ("scenario", "actions")} for route in routes],
    )
    result = json.loads(fit(SAVED_AS[form](pose_rows(routes))).stdout)
    assert (result["trade_offs"], result["agreement"]) == (wanted["trade_offs"], 1)
    assert wanted["trade_offs"][0]["low"] < -1.5 < wanted["trade_offs"][0]["high"]


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("1.5,2\n2,2", "log.csv: It needs a header with the columns x and y"),
        ("x,y\n", "holds no route"),
        ("x,y\n0,2\n1.234.5,2", "log.csv, row 3: x is '1.234.5', which is no plain number"),
        ("route,x,y\na,0,2\na,1,3\nb,0,2\nb,250,2", "log.csv, route b, row 5: [250.0, 2.0] is off the map"),
        ("t,x,y\n0,0,2\n1,1,3\n0,0,2", "row 4: The t goes back"),
        (
            "x,y\n" + "\n".join(f"{x / 10},3" for x in (*range(-10, 20), *range(-15, 0))),
            "row 32: The robot jumps 3.4 m",
        ),
        ('state,action\n"0,0",right\n"0,0",down', "row 3: The state '0,0' has another row"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
    ids=range(8),
)
def test_a_fault_in_a_log_is_placed_by_file_and_row(fit, log, message):
    result = fit(log)
    assert result.exit_code == 1
    assert message in result.stderr


def test_routes_of_actions_in_a_table_give_what_json_gives(fit):
    domain = {"preset": "delivery"}
    logged = robots.logs(
        [robots.robot_in(domain | {"weights": [-3, 3.5, -1]})], np.random.default_rng(0), 300
    )
    logged = [route for route in logged if route["scenario"]["map"] == logged[0]["scenario"]["map"]]
    rows = [
        (n, f'"{s}"', a)
        for n, route in enumerate(logged)
        for s, a in zip(route["states"], [*route["actions"], ""], strict=True)
    ]
    options = ("--json", "--scenario", json.dumps({"map": logged[0]["scenario"]["map"]}))
    from_table = fit(as_csv("episode,state,action", rows), domain=domain, options=options)
    assert json.loads(from_table.stdout) == json.loads(
        fit(json.dumps(logged), domain=domain, name="log.json").stdout
    )


def test_every_form_of_a_q_table_gives_the_same(fit, tmp_path):
    rows = [(s, a, "end", counts) for s in "012" for a, counts in (("0", [1, 1]), ("1", [0, 2 + 2 * int(s)]))]
    domain, values = robots.unweighted(shelf.table([-1, -1], rows)), [[-5, -2], [-5, -4], [-5, -6]]
    np.save(tmp_path / "q.npy", values)
    forms = {
        "q.npy": (tmp_path / "q.npy").read_bytes(),
        "q.json": json.dumps(values),
        "q.yaml": "0: {0: -5, 1: -2}\n1: [-5, -4]\n2: [-5, -6]",
        "wide.csv": as_csv("state,0,1", [(s, *row) for s, row in enumerate(values)]),
        "long.csv": as_csv(
            "State,Action,Q", [(s, a, q) for s, row in enumerate(values) for a, q in enumerate(row)]
        ),
    }
    for name, content in forms.items():
        assert json.loads(fit(content, domain=domain, name=name).stdout)["weights"] == [-4, -1], name
    for name, content in {"p.json": "[1, 1, 0]", "p.csv": "state,action\n0,1\n1,1\n2,0"}.items():
        [trade_off] = json.loads(fit(content, domain=domain, name=name).stdout)["trade_offs"]
        assert (trade_off["low"], trade_off["high"]) == (-5, -3)


def test_the_written_domain_teaches_only_the_logged_routes(fit, routes, tmp_path):
    files = [as_csv("x,y", route["poses"]) for route in routes]
    assert "100% of the robot's choices" in fit(*files, options=("-o", tmp_path / "out.yaml")).stdout
    steps = call("curricula", read_document(tmp_path / "out.yaml"))["steps"]
    logged = {move for route in routes for move in zip(route["states"], route["actions"], strict=False)}
    assert steps
    for shown in (step["demonstration"] for step in steps):
        assert logged.issuperset(zip(shown["states"], shown["actions"], strict=False))


def test_no_domain_is_written_for_a_robot_that_nothing_explains(fit, tmp_path):
    wandering = robots.logs([robots.robot_in(HALL)], np.random.default_rng(0), 10, lapse=1)
    result = fit(json.dumps(wandering), name="log.json", options=("-o", tmp_path / "out.yaml"))
    assert result.exit_code == 1
    assert result.stdout.startswith("No linear reward")
    assert not (tmp_path / "out.yaml").exists()


def test_logs_of_other_goals_give_weights_but_no_lesson_of_their_own(fit, routes, tmp_path):
    files = [as_csv("x,y", route["poses"][::-1]) for route in routes if len(route["poses"]) > 4]
    assert "--weights-only" in fit(*files, options=("-o", tmp_path / "out.json")).stderr
    assert not (tmp_path / "out.json").exists()
    assert fit(*files, options=("-o", tmp_path / "out.json", "--weights-only")).exit_code == 0
    assert call("curricula", read_document(tmp_path / "out.json"))["steps"]


def test_where_a_map_has_destinations_the_ends_of_the_logs_join_them(fit, routes, tmp_path):
    rows = [row.replace("G", ".") for row in GRID["map"]]
    domain = HALL | {"grid": HALL["grid"] | {"map": rows, "destinations": {"door": [0, 0]}}}
    fit(as_csv("route,time,x,y", pose_rows(routes)), domain=domain, options=("-o", tmp_path / "out.json"))
    written = read_document(tmp_path / "out.json")
    assert list(written["grid"]["destinations"].values()) == [[0, 0], [11, 3]]
    assert call("demonstrations/next", written)["demonstration"]["states"][-1] == "11,3"
