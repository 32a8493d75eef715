"""Reports as a browser shows them."""

import shutil
from itertools import combinations

import oracle
import pytest
from running import answer, run

from sepsolve import Graph, LimitReached, Models, limits
from sepsolve.graphs.edges import spell_edge
from sepsolve.proofs.argument import argue
from sepsolve.views.reporting.page import report

SCRIPT, IMAGE = "<script>", "</script><img src=x onerror=alert(1)>"
HOSTILE = Graph([(SCRIPT, "->", IMAGE), (IMAGE, "->", "收入"), ("收入", "->", "d")])


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report, and at the end requires that it fetched nothing and raised no error or dialog."""
    page, events, path = browser.new_page(), [], tmp_path / "report.html"
    for kind in ("dialog", "pageerror", "console"):
        page.on(kind, lambda event: events.append(event))
    page.on("request", lambda request: request.url == path.as_uri() or events.append(request))

    def open_report(models, **options):
        report(models, path, **options)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert not events


def cards(page):
    """The edges that are listed under each graph in view."""
    listed = "cards => cards.map(card => [...card.querySelectorAll('code')].map(code => code.textContent))"
    return [frozenset(edges) for edges in page.locator("#gallery > figure:visible").evaluate_all(listed)]


def choose(page, edge, choice):
    page.locator("#filter label").filter(has=page.get_by_text(edge, exact=True)).locator(
        "select"
    ).select_option(choice)


def out_of_time(*_, **__):
    raise LimitReached(at_least=7)


def test_names_and_titles_stay_text(opened):
    page = opened(Models("chain", like=HOSTILE).where(f'not "{SCRIPT}" adjacent d'), title=IMAGE)
    assert page.locator("script").count() == 1 and page.locator("img").count() == 0
    assert page.title() == IMAGE and page.inner_text("h1") == "20 graphs"
    assert SCRIPT in page.locator("svg text").all_text_contents()
    choose(page, f'"{SCRIPT}" -> "{IMAGE}"', "with")
    assert 0 < len(cards(page)) < 20 and SCRIPT in page.inner_text("#matches")


def test_the_gallery_and_its_filter_agree_with_brute_force(opened):
    like = Graph("a -> b -> c -> d")
    expected = [
        frozenset(map(spell_edge, Graph(edges).edges))
        for edges in oracle.by_model("directed", like.variables)[oracle.model_of(like)]
    ]
    page = opened(Models("directed", like=like))
    assert len(cards(page)) == 7 and set(cards(page)) == set(expected)
    assert "These are all 7 graphs" in page.inner_text("main") and "sample" not in page.inner_text("main")
    for wanted, unwanted in list(combinations(sorted(frozenset.union(*expected)), 2))[::3]:
        choose(page, wanted, "with")
        choose(page, unwanted, "without")
        left = {edges for edges in expected if wanted in edges and unwanted not in edges}
        assert set(cards(page)) == left and page.inner_text("#matches").startswith(f"{len(left)} of the 7")
        page.click("text=Clear the filter")
    assert len(cards(page)) == 7 and page.inner_text("#matches") == ""


def test_each_picture_draws_its_own_edges_in_one_layout(opened):
    page = opened(Models("dag", like="a -> b -> c -> x <- y"))
    heads = """card => [...card.querySelectorAll('use')].flatMap(use => {
        const part = document.querySelector(use.getAttribute('href')), head = part.querySelector('polygon');
        if (!head) return [];
        const tip = head.points[1], line = part.querySelector('path'), tail = line.getPointAtLength(0);
        const names = [...document.querySelector(card.querySelector('use:last-child').getAttribute('href'))
            .querySelectorAll('text')];
        const far = (text, p) => Math.hypot(text.getAttribute('x') - p.x, text.getAttribute('y') - p.y);
        const near = p => names.reduce((a, b) => far(a, p) < far(b, p) ? a : b).textContent;
        return [`${near(tail)} -> ${near(tip)}`];
    })"""
    figures = page.locator("#gallery > figure").all()
    assert [frozenset(figure.evaluate(heads)) for figure in figures] == cards(page)
    assert set(cards(page)) == {
        frozenset(e) for e in [("a -> b", "b -> c"), ("b -> a", "b -> c"), ("b -> a", "c -> b")]
    }
    assert len({figure.locator("use").last.get_attribute("href") for figure in figures}) == 1


@pytest.mark.parametrize("size", [20, 100])
def test_a_sample_says_that_it_is_one(opened, size):
    page = opened(Models("dag", variables=[*"abcd"]), gallery=size)
    assert page.inner_text("h1") == "543 graphs" and len(set(cards(page))) == size
    assert f"only a sample: {size} of 543 graphs, drawn uniformly" in page.inner_text("#gallery-section")
    choose(page, "a -> b", "with")
    assert "in this sample" in page.inner_text("#matches")


def test_a_part_never_passes_for_the_whole(opened, monkeypatch):
    monkeypatch.setattr(Models, "count", out_of_time)
    monkeypatch.setattr(Models, "summary", out_of_time)
    page = opened(Models("dag", variables=[*"abcd"]), gallery=3)
    text = page.inner_text("body")
    assert page.inner_text("h1") == "Count unknown: at least 7 graphs"
    assert "Stopped early" in text and "only a sample: the first 3 graphs found, of an unknown number" in text
    assert "What holds in all the graphs is unknown" in text and "edges are in every graph." not in text


def test_a_real_time_limit_leaves_a_partial_report_or_none(tmp_path):
    path, hard = tmp_path / "r.html", ["--class", "mag", "--plain", "--where", "variables a b c d e f g"]
    assert answer("report", *hard, "-o", path, "--timeout", 0)[0] == 3 and not path.exists()
    code, said = answer("report", *hard, "-o", path, "--timeout", 3)
    assert (code, said["answer"], said["count"]) == (3, "unknown", None) and "the count" in said["missing"]
    assert "Count unknown: at least" in path.read_text()


def test_an_empty_set_shows_the_argument(opened):
    lines = f'"{SCRIPT}" _||_ b; "{SCRIPT}" _||_ b | c, d; only'
    models = Models("chain").where(lines)
    page, argument = opened(models), argue(models.decide())
    assert page.inner_text("h1") == "No graph exists" and page.locator("#gallery").count() == 0
    assert page.locator("#argument li").all_text_contents() == [*map(str, argument.steps)] != []
    for number, line in enumerate(argument.conflict.lines, 1):
        assert f"L{number:<3} {line}" in page.text_content("#why-section pre")
    assert page.locator("script").count() == 1


def test_a_conflict_is_shown_if_there_is_no_time_to_argue(monkeypatch):
    monkeypatch.setattr("sepsolve.views.reporting.page.argue", out_of_time)
    made = report(Models().where("a -> b; a _||_ b"))
    assert (made.count, made.missing) == (0, ("the argument",)) and "a _||_ b" in made.html


def test_soft_lines_are_folded_and_the_cost_is_stated(opened):
    lines = ["a _||_ c | b @ 3", "not a _||_ c | b @ 1.5", "not a _||_ c @ 9", *["not a _||_ b @ 1"] * 2000]
    page = opened(Models("dag").where("; ".join(lines)))
    assert page.inner_text("h1") == "3 optimal graphs; the optimal cost is 1.5"
    question = page.inner_text("#question-section")
    assert "1 independence and 2,002 dependences" in question and len(question) < 1500
    assert "not a _||_ c | b @ 1.5" in question


def test_the_question_states_every_narrowing():
    models = Models("directed", separation="sigma").where("a _||_ c | b; only; a -> b @ 1; latent u")
    html = report(models.within(2).sparsest(), assumptions="Cases are independent.").html
    for said in (
        "sigma-sep",
        "'only'",
        "Latent",
        "at most 2 more",
        "fewest edges",
        "<li>Cases are independent.",
    ):
        assert said in html


def test_a_report_from_data_names_them_but_no_folder(tmp_path):
    table, path = tmp_path / "cases.csv", tmp_path / "r.html"
    table.write_text("x,y\n" + "".join(f"{i},{i + i * i % 7}\n" for i in range(40)))
    assert run("report", "--data", table, "--search", "adaptive", "-o", path).returncode == 0
    html = path.read_text()
    assert "cases.csv, with --search adaptive" in html and "not proved" in html and tmp_path.name not in html


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_narrow_page_does_not_overflow(opened, media):
    page = opened(Models("chain", like=HOSTILE))
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(media=media)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_set_too_large_to_draw_is_still_reported(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_VARIABLES", 2)
    made = report(Models(like="a -> b -> c"))
    assert (made.count, made.missing) == (3, ()) and "There is no picture: 3 variables" in made.html


def test_a_long_count_is_given_in_short_and_in_full(monkeypatch):
    monkeypatch.setattr(Models, "count", lambda _: 123 * 10**5000 + 1)
    html = report(Models("dag", variables=[*"abc"]), gallery=1).html
    assert "About 1.23 × 10⁵⁰⁰² graphs" in html and f"123{'0' * 4999}1<" in html


def test_a_report_never_replaces_the_problem(tmp_path):
    problem = tmp_path / "p.sep"
    problem.write_text("a _||_ b")
    done = run("report", problem, "-o", problem)
    assert done.returncode == 2 and "ends in .html" in done.stderr and problem.read_text() == "a _||_ b"


def test_the_same_seed_gives_the_same_file(tmp_path):
    for name, seed in ("1", 5), ("2", 5), ("3", 6):
        options = ["--like", "a -> b -> c -> d", "--class", "reciprocal", "--gallery", 2, "--seed", seed]
        code, said = answer("report", *options, "-o", tmp_path / name, PYTHONHASHSEED=name)
        assert (code, said["count"], said["shown"]) == (0, 32, 2)
    one, same, other = ((tmp_path / name).read_text() for name in "123")
    assert one == same != other
