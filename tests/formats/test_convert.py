import json

from click.testing import CliRunner

from sepsolve import Graph, read_graph
from sepsolve.cli import sepsolve


def convert(*arguments, **options):
    return CliRunner().invoke(sepsolve, ["convert", *map(str, arguments)], **options)


def test_json_is_the_plain_graph():
    done = convert("-", "--json", input='dag { a [pos="0,1"] a -> b }')
    assert json.loads(done.stdout) == {"variables": ["a", "b"], "edges": [["a", "->", "b"]]}


def test_the_extension_names_the_format(tmp_path):
    assert convert("a -> b", "-o", tmp_path / "g.graphml").exit_code == 0
    assert read_graph(tmp_path / "g.graphml") == Graph("a -> b")
    done = convert("a -> b", "-o", tmp_path / "g.csv")
    assert done.exit_code == 2 and "--to edges|adjacency" in done.stderr


def test_a_refusal_writes_nothing(tmp_path):
    done = convert("a <-> b", "--to", "bnlearn", "-o", tmp_path / "g.txt")
    assert done.exit_code == 2 and "a <-> b" in done.stderr and not list(tmp_path.iterdir())


def test_a_pattern_is_shown_as_dagitty():
    assert convert("pdag { a -- b }").stdout == "pdag {\na\nb\na -- b\n}\n"
