"""Work in parts gives the answers of one process, whatever runs the parts and whatever goes wrong."""

import json
import sqlite3
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from sepsolve import Checkpoint, InputError, LimitReached, Models, sharing
from sepsolve.parallel import dispatch
from sepsolve.search import route, summary

MODELS = Models("reciprocal", variables=list("abcd")).where("a _||_ c | b or a ~> d; not b _||_ d")


@pytest.fixture(autouse=True)
def cramped(monkeypatch):
    """Diagrams so small that every set is split into many, and summaries that are shared from the start."""
    monkeypatch.setattr(summary, "EFFORT_ALONE", 0)
    monkeypatch.setattr(route, "NODES_TO_COUNT", 4096)
    monkeypatch.setattr(route, "NODES_TO_LIST", 4096)


class Failing(Executor):
    """Does some parts, and fails at all later ones."""

    def __init__(self, parts):
        self.left, self.done = parts, 0

    def submit(self, function, *arguments):
        future = Future()
        if self.done < self.left:
            self.done += 1
            future.set_result(function(*arguments))
        else:
            future.set_exception(OSError("the machine is gone"))
        return future


def answers(models):
    return models.count(), sorted(sorted(graph.edges) for graph in models), models.summary()


@pytest.mark.parametrize("models", [MODELS, Models("path-diagram", like="a -> b -> c -> d; b <-> d")])
def test_threads(models):
    expected = answers(models)
    with ThreadPoolExecutor(2) as executor, sharing(executor, workers=2):
        assert answers(models) == expected


def test_parts_that_run_out_of_time_are_split(monkeypatch):
    models = Models("directed", like="a -> b -> c")
    expected = answers(models)
    monkeypatch.setattr(dispatch, "SECONDS_A_PART", 0)
    with sharing(Failing(10**6)):
        assert answers(models) == expected


def test_the_order_does_not_depend_on_the_splitting(monkeypatch):
    with sharing(Failing(10**6)):
        split = [graph.edges for graph in MODELS]
        monkeypatch.setattr(route, "NODES_TO_LIST", 1 << 20)
        assert [graph.edges for graph in MODELS] == split


def test_a_failed_worker_gives_no_count():
    with sharing(Failing(5)), pytest.raises(LimitReached, match="machine is gone"):
        MODELS.count()


@pytest.mark.parametrize("question", [Models.count, set, Models.summary])
def test_a_checkpoint_saves_finished_parts(question, tmp_path):
    path, whole, rest = tmp_path / "run", Failing(10**6), Failing(10**6)
    models = (
        Models("reciprocal", variables=range(6)).where("0 ~> 5") if question is Models.summary else MODELS
    )
    with sharing(whole, workers=1):
        expected = question(models)
    half, failure = Failing(whole.done // 2), pytest.raises(LimitReached)
    with Checkpoint(path, models) as record, sharing(half, workers=1, checkpoint=record), failure:
        question(models)
    with Checkpoint(path, models) as record, sharing(rest, workers=1, checkpoint=record):
        assert question(models) == expected
    assert 0 < rest.done < whole.done
    with Checkpoint(path, models) as record, sharing(Failing(0), checkpoint=record):
        assert question(models) == expected


def test_other_files_are_refused_and_left_alone(tmp_path):
    with Checkpoint(tmp_path / "run", MODELS), pytest.raises(InputError, match="another run"):
        Checkpoint(tmp_path / "run", MODELS)
    with pytest.raises(InputError, match="another problem"):
        Checkpoint(tmp_path / "run", MODELS.where("a -> b"))
    (tmp_path / "notes").write_text(json.dumps(list(range(100))))
    sqlite3.connect(tmp_path / "data").execute("CREATE TABLE mine (x)").connection.close()
    for name in ("notes", "data"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match="not a checkpoint"):
            Checkpoint(tmp_path / name, MODELS)
        assert (tmp_path / name).read_bytes() == before


def test_one_set_serves_many_threads():
    with ThreadPoolExecutor(4) as executor:
        stopped = executor.submit(Models("dag", variables=range(14)).count, timeout=0.2)
        assert set(executor.map(lambda _: MODELS.count(), range(3))) == {MODELS.count()}
        assert isinstance(stopped.exception(), LimitReached)
