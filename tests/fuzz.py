"""Coverage-guided fuzzing of the readers and of `verify`. Any exception but `InputError` is a fault.

pip install atheris
python tests/fuzz.py TARGET FOLDER [libFuzzer's options, such as -max_total_time=60]
"""

import sys
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sepsolve"], enable_loader_override=False):
    import sepsolve
    from sepsolve.data.loading import load
    from sepsolve.formats.catalogue import FORMATS, PROBLEM_FORMATS, WRITABLE, code_of
    from sepsolve.formats.reading import parse_model, parse_problem

    [code_of(name) for name in FORMATS], sepsolve.verify

EXAMPLES = Path(__file__).parents[1] / "examples"
PROBLEMS = [
    'class mag; latent u\nnot a _||_ b | c @ 2\na -> "b c" or (a ~> c and a inseparable b)',
    "tiers a < b; only; max parents 2; adjust a ~> b | c; a adjacent b",
    "/knowledge\naddtemporal\n1* a b*\n2 c\n\nforbiddirect\na c\n\nrequiredgroup\na b\nc\n",
    "a _||_ b | c\n(a \u27c2 b, d | c)\n",
]
DATA = ["a,b,c\n1,2,3.5\n2,1,4\n3,5,NA\n4,3,1\n5,9,2\n7,1,1\n", "/covariance\n50\na b\n1\n.5 1\n"]


def written_graphs():
    models = ["a -> b -> c; a -> c", 'latent u; u -> "a b" <-> c', "a -- b", "pag { a @-> b <-@ c }"]
    for model in map(parse_model, models):
        for name in WRITABLE:
            try:
                yield sepsolve.write(model, name)
            except sepsolve.InputError:
                continue
    yield from (path.read_text("utf-8") for path in EXAMPLES.glob("*.lav"))
    yield "network n {}\nvariable a { type discrete [2] {x, y}; }\nprobability ( a ) { table 0.5, 0.5; }"


def certificates(scratch):
    for certificate in (
        sepsolve.certify(sepsolve.Models().where(EXAMPLES / "koster.sep")),
        sepsolve.certify(sepsolve.Models("dag", like="a -> b <- c; b -> d"), "b ~> d"),
        sepsolve.certify_equivalence("a -> b -> c -> b; a <-> c", "a -> b -> c -> b; a <-> b"),
    ):
        certificate.write(scratch)
        yield scratch.read_text("utf-8")


def read_graph(text, scratch):
    for name in (None, list(FORMATS)[len(text) % len(FORMATS)]):
        try:
            model = parse_model(text, format=name, lines="undirected")
        except sepsolve.InputError:
            continue
        assert parse_model(sepsolve.write(model, "json")) == model


def read_problem(text, scratch):
    passage = parse_problem(text, format=(None, *PROBLEM_FORMATS)[len(text) % 3], variables=["a", "b"])
    again = parse_problem("\n".join(map(str, passage.lines)), format="text")
    assert list(map(str, again.lines)) == list(map(str, passage.lines))


def from_file(read):
    def target(text, scratch):
        scratch.write_bytes(text.encode())
        read(scratch)

    return target


TARGETS = {
    "graphs": (read_graph, lambda _: written_graphs()),
    "problems": (read_problem, lambda _: PROBLEMS),
    "data": (from_file(load), lambda _: DATA),
    "verify": (from_file(sepsolve.verify), certificates),
}


def main(name, folder, *options):
    target, seeds = TARGETS[name]
    (inputs := Path(folder, "inputs")).mkdir(parents=True, exist_ok=True)
    scratch = Path(folder, "scratch")
    warnings.simplefilter("ignore", sepsolve.Note)
    for number, text in enumerate(seeds(scratch)):
        (inputs / f"seed-{number}").write_text(text, "utf-8")

    def run(data):
        try:
            target(data.decode("utf-8", "replace"), scratch)
        except sepsolve.InputError:
            return

    atheris.Setup([sys.argv[0], str(inputs), f"-artifact_prefix={folder}/", "-timeout=10", *options], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
