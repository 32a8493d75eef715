import shutil
import subprocess

import oracle
import pytest
from markdown_it import MarkdownIt

from sepsolve import Graph, InputError, Models, certify, repairs
from sepsolve.encode.window import reduced
from sepsolve.proofs.argument import argue
from sepsolve.views.arguments import latex, markdown

ODD_NAMES = r'"a_1 $&%#{}" -> "<b>`*x*`" -> "\\input{x}^~"; "a_1 $&%#{}" _||_ "\\input{x}^~"; max edges 9'


def assert_sound(argument, possible):
    """`possible` says whether some graph satisfies the formulas."""
    lines, steps, open_steps = argument.conflict.lines, argument.steps, [[]]
    for step in steps:
        grounds = [steps[number - 1] for number in step.steps]
        if step.kind == "conclusion":
            supposition, *_, contradiction = open_steps.pop()
            assert grounds == [supposition, contradiction]
            assert (supposition.kind, contradiction.kind) == ("supposition", "contradiction")
            assert step.claim == ~supposition.claim
        elif step.kind == "supposition":
            open_steps.append([])
        else:
            assert all(any(ground in level for level in open_steps) for ground in grounds)
            formulas = [*(lines[n - 1].formula for n in step.lines), *(ground.claim for ground in grounds)]
            assert not possible(formulas + ([] if step.claim is None else [~step.claim]))
        open_steps[-1].append(step)
    assert (steps[-1].kind, len(open_steps)) == ("contradiction", 1)
    assert {n for step in steps for n in step.lines} == set(range(1, len(lines) + 1))


def by_plain_solver(conflict):
    header = "\n".join(reduced(conflict.problem).header())
    return lambda formulas: Models(plain=True).where(header, *formulas).find()


def test_proposition_5_4_by_brute_force(koster):
    argument = argue(Models("chain", like=koster).decide())
    graphs = [Graph(edges, list("1234")) for edges in oracle.graphs("chain", tuple("1234"))]
    assert_sound(argument, lambda formulas: any(all(f.holds(g) for f in formulas) for g in graphs))
    assert len(str(argument).splitlines()) <= 12


@pytest.mark.parametrize("size", [4, 5])
def test_each_step_follows_from_its_grounds(defeats, size):
    for _, conflict in defeats(3, size, 6):
        assert_sound(argue(conflict), by_plain_solver(conflict))


def test_a_chordless_cycle_needs_a_case_split():
    conflict = Models("dag", like="1 -- 2 -- 3 -- 4 -- 1").decide()
    argument = argue(conflict)
    assert_sound(argument, by_plain_solver(conflict))
    assert any(step.kind == "supposition" for step in argument.steps)


def test_each_possible_source_is_dismissed_in_a_step():
    lines = "a _||_ c; b _||_ d; not a _||_ b; not b _||_ c; not c _||_ d; e _||_ b; f _||_ c"
    conflict = Models("dag").where(lines).decide()
    argument = argue(conflict)
    assert_sound(argument, by_plain_solver(conflict))
    assert len(argument.steps) == 6 + 1


def test_names_stay_text_in_markdown():
    html = MarkdownIt().render(markdown(argue(Models().where(ODD_NAMES).decide())))
    assert "&lt;b&gt;`*x*`" in html
    assert "<b>" not in html
    assert "<em>" not in html


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="TeX is not installed")
def test_the_latex_compiles_to_one_page(koster, tmp_path):
    ring = Models("dag", like="1 -- 2 -- 3 -- 4 -- 1")
    for models in (Models("chain", like=koster), Models().where(ODD_NAMES), ring):
        (tmp_path / "a.tex").write_text(latex(argue(models.decide())))
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "(1 page" in run.stdout


def test_there_is_no_argument_without_a_conflict():
    models = Models("dag").where("a -> b")
    with pytest.raises(InputError, match="a graph was found"):
        argue(models.decide())
    with pytest.raises(InputError, match="not Models"):
        argue(models)


@pytest.mark.parametrize("question", [certify, repairs])
@pytest.mark.parametrize(("text", "kind"), [("a -> b", "Graph"), ("a -> b; a _||_ b", "Conflict")])
def test_an_answer_cannot_stand_for_its_set(question, text, kind):
    with pytest.raises(InputError, match=f"give the set itself .* not {kind}"):
        question(Models("dag").where(text).decide())
