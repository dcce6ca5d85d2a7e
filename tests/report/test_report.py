"""Numbers in words, drawn cards, and what figures and tables leave in a notebook and a build."""

import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.patches import Rectangle

from bingo_odds import LOTERIA_NAMES, Estimate, Game, load_game, report
from bingo_odds.results import mean_of_trials


def hits(count, trials=10**7, seed=3):
    return mean_of_trials(count, count, trials, seed)


@pytest.fixture
def shown(monkeypatch, tmp_path):
    """The bundles that a notebook would display, run in an empty folder."""
    bundles = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: bundles.append(bundle))
    monkeypatch.delenv("BINGO_ODDS_EXPORTS", raising=False)
    monkeypatch.chdir(tmp_path)
    return bundles


@pytest.fixture
def build(shown, monkeypatch, tmp_path):
    monkeypatch.setenv("BINGO_ODDS_EXPORTS", str(tmp_path))
    return tmp_path


def publish(name="f", draw=lambda ax: ax.plot([1, 2]), data=None, **options):
    fig, ax = report.subplots()
    draw(ax)
    report.figure(fig, name, caption="Rises.", alt="A line", data=data or {"x": [1]}, **options)


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (0, "0"),
        (0.5, "0.5000"),
        (9.99996, "10.00"),
        (-1234.56, "−1,235"),
        (np.int64(1234567), "1,234,567"),
        (Fraction(8, 35137), "0.0002277"),
        (Fraction(1, 3 * 10**5000), "3.333 × 10⁻⁵⁰⁰¹"),
        (float("inf"), "∞"),
        (hits(412345), "0.04123 ± 0.00006"),
        (hits(2), "(2.0 ± 1.4) × 10⁻⁷"),
        (hits(0), "below 3.7 × 10⁻⁷"),
        (Estimate(12345.6, 271, 100, 1), "12,300 ± 300"),
    ],
)
def test_number(x, text):
    assert report.number(x) == text


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (0, "0%"),
        (1.0, "100%"),
        (0.01, "1.00%"),
        (Fraction(8, 35137), "1 in 4,392"),
        (1e-20, "1 in 1.00 × 10²⁰"),
        (1 - Fraction(1, 10**400), "over 99.9999%"),
        (hits(412345), "4.123% ± 0.006%"),
        (hits(2292), "0.0229% ± 0.0005%"),
        (hits(2), "about 1 in 5,000,000 (95% interval: 1 in 41,000,000 to 1 in 1,400,000)"),
        (hits(0), "below 1 in 2,700,000"),
        (hits(1000, 1000), "above 99.6%"),
    ],
)
def test_chance(x, text):
    assert report.chance(x) == text


@settings(derandomize=True)
@given(st.floats(0, 1, exclude_min=True, exclude_max=True), st.integers(1, 6))
def test_an_uncertain_event_never_reads_as_certain(p, digits):
    text = report.chance(p, digits)
    assert text.startswith(("1 in ", "over ")) or 0 < float(text.removesuffix("%")) < 100


@pytest.mark.parametrize("x", [-0.1, 1.1, float("nan")])
def test_chance_refuses_what_is_not_one(x):
    with pytest.raises(ValueError, match="between 0 and 1"):
        report.chance(x)


def test_text_needs_no_heavy_import():
    code = (
        "import sys; from bingo_odds import report; report.chance(0.5); report.number(2);"
        "assert not {'matplotlib', 'IPython', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_card_highlights_the_cell_at_its_row_and_column():
    _, ax = report.subplots()
    report.draw_card(ax, load_game("bingo90"), highlight={(2, 7)})
    cells = [patch for patch in ax.patches if isinstance(patch, Rectangle)]
    (lit,) = (cell for cell in cells if to_hex(cell.get_facecolor()) == report.COLOURS["blue"])
    assert len(cells) == 27
    assert lit.get_center() == pytest.approx((7, 2))
    assert ax.yaxis_inverted()


@pytest.mark.parametrize("wrong", [{"card": np.ones((5, 5))}, {"marked": [(4, 0)]}])
def test_a_card_must_fit_its_game(wrong):
    with pytest.raises(ValueError, match="card"):
        report.draw_card(report.subplots()[1], load_game("loteria"), **wrong)


def test_a_notebook_writes_no_files(shown, tmp_path):
    publish()
    report.table("t", {"x": [1]}, caption="One.")
    report.export("e", {"x": [1]})
    report.say("\n    Two\n    lines\n", finding="s")
    assert shown[-1] == {"text/markdown": "Two\nlines"}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, y: ax.plot(y),
        lambda ax, y: ax.semilogy(y * [1, 1e-30, 1]),
        lambda ax, y: ax.bar(range(3), y),
        lambda ax, y: ax.scatter(range(3), y),
        lambda ax, y: ax.errorbar(range(3), [1, 1, 1], y),
        lambda ax, y: ax.fill_between(range(3), y),
        lambda ax, y: ax.imshow([y]),
        lambda ax, y: ax.pcolormesh([y]),
        lambda ax, y: ax.inset_axes((0, 0, 0.5, 0.5)).plot(y),
    ],
)
def test_nbval_sees_a_changed_drawing_but_not_rounding_noise(shown, draw, monkeypatch):
    monkeypatch.setattr("bingo_odds.report._publish._preview", repr)  # nbval skips pictures
    for middle in (0.2, 0.2 + 1e-15, 0.2001):
        publish(draw=lambda ax, middle=middle: draw(ax, np.array([0.1, middle, 0.7])))
    first, noisy, changed = (bundle["text/plain"] for bundle in shown[1::2])
    assert first == noisy != changed


@pytest.mark.parametrize("call", [lambda d: publish(data=d), lambda d: report.export("e", d)])
def test_nbval_sees_changed_data_but_not_rounding_noise(shown, call):
    outputs = []
    for column in ([0.1, 0.2], [0.1, 0.2 + 1e-15], [0.1, 0.2001], [0.2, 0.1]):
        shown.clear()
        call({"x": column})
        outputs.append(str(shown))
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) == 3


def test_a_table_keeps_its_cells_apart(shown):
    report.table("t", {"$|U|$": ["a|b <i>", None], "p": [0.25, hits(412345)]}, caption="Two.")
    assert shown[0]["text/markdown"].splitlines() == [
        '<a id="tab-t"></a>**Table.** Two. Simulated with 10,000,000 trials, seed 3.',
        "",
        r"| $\vert{}U\vert{}$ | p |",
        "| :-- | --: |",
        r"| a\|b &lt;i> | 0.2500 |",
        "| – | 0.04123 ± 0.00006 |",
    ]


def test_a_caption_gives_every_seed(shown):
    publish(simulated=[hits(1, 100, 5), hits(1, 2000, 9)])
    assert shown[0]["text/markdown"].endswith("100 to 2,000 trials a run, seeds 5, 9.")


def test_a_build_gets_the_same_bytes_each_time(build):
    for name in "ab":
        publish(name, lambda ax: ax.set_xlabel("Calls made"))
    for kind in ("svg", "pdf", "png", "csv", "json"):
        assert (build / f"fig-a.{kind}").read_bytes() == (build / f"fig-b.{kind}").read_bytes()
    assert ">Calls made</text>" in (build / "fig-a.svg").read_text("utf-8")


def test_csv_keeps_text_as_text_and_errors_beside_values(build):
    columns = {
        "name": ["007", "=1+1", "[Lotería](a.md)"],
        "p": [Estimate(0.5, 0.01, 2500, 1), 0.1 + 0.2, Fraction(1, 4)],
    }
    report.table("t", columns, caption="Three.")
    assert (build / "tab-t.csv").read_bytes().decode() == (
        '"name","p","p stderr"\n"007",0.5,0.01\n"\'=1+1",0.3,""\n"Lotería",0.25,""\n'
    )


def test_csv_holds_the_words_of_markup(build):
    report.table("t", {"Draws, for $p$": ["`loteria`", "$5 or $10", "$n - 1$"]}, caption="Three.")
    expected = ['"Draws, for p"', '"loteria"', '"$5 or $10"', '"n - 1"']
    assert (build / "tab-t.csv").read_text().splitlines() == expected


def test_an_export_takes_numpy_values(build):
    report.export("e", {"n": np.arange(2), "cdf": np.eye(2)})
    columns = json.loads((build / "data-e.json").read_text())["columns"]
    assert columns == {"n": [0, 1], "cdf": [[1, 0], [0, 1]]}


def test_a_build_refuses_one_name_twice(build):
    report.say("One.", finding="same")
    with pytest.raises(FileExistsError):
        report.say("Two.", finding="same")


@pytest.mark.parametrize(
    ("name", "columns", "message"),
    [("../up", {"x": [1]}, "hyphens"), ("t", {"x": [1], "y": [1, 2]}, "one length")],
)
def test_bad_tables_are_refused(shown, name, columns, message):
    with pytest.raises(ValueError, match=message):
        report.table(name, columns, caption="Bad.")


def test_a_format_writes_the_page_and_leaves_the_file_and_the_record_alone(build):
    columns = {"p": [Fraction(8, 35137), None, "n/a"], "q": iter([0.5, hits(412345), 1])}
    report.table("t", columns, caption="Two.", title="T", formats={"p": str, "q": report.chance})
    record = report.read_record((build / "tab-t.json").read_text())
    assert record["body"].splitlines()[1:] == [
        "| --: | --: |",
        "| 8/35137 | 50.0% |",
        "| – | 4.123% ± 0.006% |",
        "| n/a | 100% |",
    ]
    assert record["columns"] == {"p": [8 / 35137, None, "n/a"], "q": [0.5, hits(412345), 1]}
    assert (build / "tab-t.csv").read_text().splitlines()[1] == '0.000227680223127,0.5,""'
    with pytest.raises(ValueError, match="no such column"):
        report.table("u", {"p": [1]}, caption="One.", formats={"P": str})


def test_a_column_can_be_for_the_file_alone(build):
    report.table("t", {"x": [1], "x stderr": [0]}, caption="One.", formats={"x stderr": None})
    assert report.read_record((build / "tab-t.json").read_text())["body"] == "| x |\n| --: |\n| 1 |"
    assert (build / "tab-t.csv").read_text() == '"x","x stderr"\n1,0\n'


def test_a_figures_record_keeps_its_title_and_estimates(build):
    publish(data={"p": [hits(0), hits(5, np.int64(10**7))]}, title="A rise")
    record = report.read_record((build / "fig-f.json").read_text())
    assert (record["title"], record["columns"]) == ("A rise", {"p": [hits(0), hits(5)]})


def test_a_result_is_a_quoted_block_in_a_notebook(shown):
    report.result("tie", "Ties", "\n    One.\n\n    Two.\n", status="observed")
    assert shown[0]["text/markdown"].split("\n\n") == [
        "<blockquote>",
        '<a id="res-tie"></a>**Result: Ties** (*seen in the cases tried, not proved*)',
        "One.",
        "Two.",
        "</blockquote>",
    ]
    with pytest.raises(ValueError, match="status must be one of proved"):
        report.result("tie", "Ties", "One.", status="obvious")


N = sympy.Symbol("n")


@pytest.mark.parametrize(
    ("ours", "theirs", "text"),
    [
        (Fraction(1, 3), 1 / 3, "A: *by hand* 1/3; *package* 0.333333."),
        ([1, 2], np.array([1, 2]), "A: *by hand* 1, 2; *package* 1, 2."),
        ("rows", "rows", "A: *by hand* rows; *package* rows."),
        (N * (N + 1), N**2 + N, r"A: *by hand* $n \left(n + 1\right)$; *package* $n^{2} + n$."),
        (
            [0, 0, 0, 0.25, 1],
            [0, 0, 0, 0.25, 1],
            "A, all 5 values; for example, *by hand* 0.250000; *package* 0.250000.",
        ),
        (
            0.579,
            Estimate(0.5, 0.02, 625, 7),
            "A: *by hand* 0.579000; *package* 0.50 ± 0.02 (625 trials, seed 7).",
        ),
        (
            Estimate(0.5, 0.005, 10_000, 2),
            Estimate(0.5, 0.02, 625, 1),
            "A: *by hand* 0.500 ± 0.005; *package* 0.50 ± 0.02 "
            "(10,000 trials, seed 2; 625 trials, seed 1).",
        ),
    ],
)
def test_a_check_shows_both_sides(shown, ours, theirs, text):
    report.check("A", by_hand=ours, package=theirs)
    assert shown == [{"text/markdown": f"✓ {text}"}]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**5000)),
        (1e-20, 1.00000001e-20),
        (1.0, float("inf")),
        (float("nan"), float("nan")),
        (0.581, Estimate(0.5, 0.02, 625, 7)),
        (Estimate(0.701, 0.03, 99, 1), Estimate(0.5, 0.04, 99, 2)),
        ([1, 2, 3, 4, 5], [1, 2, 3, 4, 6]),
        ([1, 1], 1),
        ([], []),
        ("rows", "columns"),
        (N**2, N),
    ],
)
def test_a_check_fails_and_shows_nothing(shown, ours, theirs):
    with pytest.raises(AssertionError, match=r"^A: "):
        report.check("A", by_hand=ours, package=theirs)
    assert not shown


def test_a_check_allows_a_stated_gap_and_needs_two_sides(shown):
    report.check("A", published=0.18, ours=0.181356, atol=0.005)
    with pytest.raises(AssertionError, match=r"0\.18.* against 0\.181356"):
        report.check("A", published=0.18, ours=0.181356, atol=0.001)
    with pytest.raises(TypeError, match="two named sides, not 1"):
        report.check("A", ours=1)


def test_labels():
    fig, ax = report.subplots()
    report.label_axes(ax, "Cards", "Ties", log=True, percent=True, xlim=(0.1, 1e6), ylim=(0, 1))
    report.label(ax, "exact", (10, 0.5), "blue", ha="right")
    fig.draw_without_rendering()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Cards", "Ties")
    assert {"0.1", "100,000"} <= {tick.get_text() for tick in ax.get_xticklabels()}
    assert ax.get_yticklabels()[-1].get_text() == "100%"
    (text,) = ax.texts
    assert (text.xy, text.get_color(), text.get_ha()) == ((10, 0.5), "#0072b2", "right")


def test_a_cards_names_stay_inside_their_cells():
    assert len(set(LOTERIA_NAMES)) == 54
    assert (LOTERIA_NAMES[0], LOTERIA_NAMES[17], LOTERIA_NAMES[53]) == (
        "El gallo",
        "El violoncello",
        "La rana",
    )
    _, ax = report.subplots()
    game = Game(rows=6, columns=8, pools=54, patterns="rows")
    report.draw_card(ax, game, np.arange(1, 49).reshape(6, 8), names=LOTERIA_NAMES)
    texts = [patch.get_path().get_extents() for patch in ax.patches if type(patch) is not Rectangle]
    assert len(texts) > 2 * 48
    for box in texts:
        centre = np.round(box.get_points().mean(axis=0))
        assert np.abs(box.get_points() - centre).max() < 0.46


def test_a_preview_leaves_the_figure_as_it_was():
    fig, _ = report.subplots(height=1)
    before = fig.dpi, fig.canvas
    report.figure(fig, "empty", caption="Nothing.", alt="Bare axes.", data={"x": [1]})
    assert (fig.dpi, fig.canvas) == before
