"""Reading JSON and YAML as people and their editors write them."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from teachd.documents import parse_document, parse_json, parse_yaml, read_document, yaml_text_of
from teachd.problems import Problem

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.JSON", '{\r\n"é": [1e-6, "a:b", "\\u003a"]\r\n}'), ("a.yaml", "é:\r\n- 1e-6\r\n- a:b\r\n- ':'\r\n")],
)
def test_encodings_and_line_ends(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_document(tmp_path / name) == {"é": [1e-6, "a:b", ":"]}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[no, on, 2024-01-02, 1:30, '1', !!str 2]", ["no", "on", "2024-01-02", "1:30", "1", "2"]),
        ("[010, -.5, +1E3, True, ~]", [10, -0.5, 1000.0, True, None]),
        ("[1_2, 0x1, =, a:b, why?]", ["1_2", "0x1", "=", "a:b", "why?"]),
        ("map: S.G  # one row", {"map": "S.G"}),
        ("map:\n- S.G  # top\n- S . G # top", {"map": ["S.G", "S . G"]}),
        ("map: 'S.\n\n  .G'", {"map": "S.\n.G"}),
        ("description: two\n  lines", {"description": "two lines"}),
        ("{1: a, null: b}", {"1": "a", "null": "b"}),
        ("[&x {a: 1, b: 2}, {b: 3, <<: *x}]", [{"a": 1, "b": 2}, {"a": 1, "b": 3}]),
        ("---\na: |\n  1\n---\n", {"a": "1\n"}),
    ],
)
def test_yaml_values(text, value):
    assert parse_yaml(text.encode()) == value


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (parse_json, '{"a": [{"b": 1, "b": 2}]}', "/a/0/b: This key is given twice"),
        (parse_yaml, "a/b: {c: 1, c: 2}", "/a~1b/c: This key is given twice"),
        (parse_json, '{"a": [0, NaN]}', "/a/1: Numbers must be finite"),
        (parse_json, '{"a": -1e999}', "/a: Numbers must be finite"),
        (parse_json, '{"a": ' + "9" * 5000 + "}", "/a: Numbers must be finite"),
        (parse_yaml, "a: .NaN", "/a: Numbers must be finite"),
        (parse_json, '{\n"a": 1,}', "line 2, column"),
        (parse_json, '{"\\ud800": NaN}', "Not valid JSON"),
        (parse_yaml, "a:\n\t- 1", "line 2, column 1"),
        (parse_json, "[" * 255 + "]" * 255, "nesting limit of 254"),
        (parse_json, "[" * 100_000, "nesting limit of 254"),
        (parse_yaml, "[" * 255 + "]" * 255, "nesting limit of 254"),
        (parse_yaml, BOMB, "aliases pass the limit"),
        (parse_yaml, "&a [*a]", "no finished anchor"),
        (parse_yaml, "a: 1\n---\nb: 2", "second document"),
        (parse_yaml, "a: !!python/name:len ''", "not plain data"),
        (parse_yaml, "[1]: a", "a key must be text"),
        (parse_yaml, "a:\n\tb: 1", "indented with a tab"),
        (parse_yaml, "a:\n\u00a0\u00a0b: 1", "no-break spaces"),
        (parse_yaml, "a:\n  b:\u00a01\n  c: 2", "line 2, column 5: YAML does not take no-break spaces"),
        (parse_yaml, "{a:\u00a01}", "no-break spaces"),
        (parse_document, "```yaml\na: 1\n```", "a fence from Markdown"),
        (parse_yaml, "a: [1, 2\nb: 3\nc: 4", "flow sequence, which starts in line 1"),
        (parse_yaml, "map:\n  S..\n  ..G", "line 2, column 3: these rows would be joined"),
        (parse_yaml, "map: >\n  S . .\n  . . G\n", "these rows would be joined"),
        (parse_yaml, 'map: "S..\n  ..G"', "these rows would be joined"),
        (parse_yaml, "map:\n  ###\n  S.G\n  ###\n", "a row that starts with # is a comment"),
        (parse_yaml, "map:\n  ####\n  #SG#\n", "a row that starts with # is a comment"),
        (parse_yaml, "map:\n- ####\n- #SG#", "put the row in quotes"),
        (parse_yaml, "map:\n- S G # .\n- . . # .", "line 2, column 3: a # here starts a comment"),
        (parse_json, '{"a": 1 /* one */}', "JSON has no comments"),
        (parse_json, "{'a': 1}", "only double quotes"),
        (parse_json, '{"é": True}', "spells these true"),
        (parse_json, "{a: 1}", "a key needs double quotes"),
        (parse_json, '{"a": \u201cb\u201d}', "curly"),
        (parse_json, '{"a": \u22121}', "not a minus sign"),
        (parse_document, '{"a": 1, // one\n"b": 2}', "JSON has no comments"),
        (parse_document, '{"a": 1, "a": 2}', "given twice"),
        (parse_document, "a: b: c", "Not valid YAML"),
    ],
    ids=lambda value: str(value)[:24] if isinstance(value, str) else value.__name__,
)
def test_faults_are_named(parse, text, message):
    with pytest.raises(Problem, match=message):
        parse(text.encode())


def test_a_fault_in_a_file_names_the_file(tmp_path):
    with pytest.raises(Problem, match=r"absent\.yaml: No such file"):
        read_document(tmp_path / "absent.yaml")
    (tmp_path / "latin.yaml").write_bytes("a: é".encode("latin-1"))
    with pytest.raises(Problem, match=r"latin\.yaml: The text is not UTF-8"):
        read_document(tmp_path / "latin.yaml")


def test_a_fault_shows_its_line_with_the_place_marked():
    with pytest.raises(Problem) as caught:
        parse_json(('{"a":\r\n [' + "1, " * 100 + "\x1b]}").encode())
    *_, line, marker = caught.value.detail.splitlines()
    assert len(line) < 90
    assert line[marker.index("^") :] == "\u00b7]}"


@pytest.mark.parametrize("text", [json.dumps({"a": "\U0001f916"}), "{a: \U0001f916}", "a: \U0001f916"])
def test_either_language_is_read_without_a_file_name(text):
    assert parse_document(text.encode()) == {"a": "\U0001f916"}


LIKE_VALUES = ["1e3", "09", ".5e3", "1_2", "no", "y", "tRUE", "Null", "", "-.NaN", "1:30", "<<", "2024-01-02"]
NAMES = st.sampled_from(LIKE_VALUES) | st.text("019.e-+_: #~'\n\u00a0\U0001f916", max_size=5)
VALUES = st.recursive(
    NAMES | st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(-1e100, 1e100),
    lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner),
    max_leaves=10,
)


@given(VALUES)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
def test_what_is_written_reads_back_the_same_under_both_versions(value):
    document = {"value": value, "names": LIKE_VALUES, "<<": {"a": 1}}
    text = yaml_text_of(document)
    assert parse_yaml(text.encode()) == yaml.safe_load(text) == document


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_legend_entry_for_an_unquoted_hash_is_refused_unless_it_is_a_wall(place):
    def text(tile):
        entries = ["    S: {start: true}", "    G: {goal: true}"]
        entries.insert(place, f"    #: {tile}")
        return "\n".join(["grid:", "  legend:", *entries, "  step: {step: 1}"]).encode()

    with pytest.raises(Problem, match=f'line {place + 3},.*write "#" in quotes'):
        parse_yaml(text("{enter: {mud: 1}}"))
    assert list(parse_yaml(text("{wall: true}"))["grid"]["legend"]) == ["S", "G"]
