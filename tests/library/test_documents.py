"""Reading JSON and YAML as people and their editors write them."""

import pytest

from teachd.documents import parse_json, parse_yaml, read_document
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
