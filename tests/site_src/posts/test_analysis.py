"""An author's own Python in a post."""

import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from support import ROOT, TINY_RESULTS

COUNTED = """
def analysis(forecast):
    print("running")
    card = forecast.scorecard()
    return {"mean": card.error.mean(), "errors": card.error, "card": card[["error", "missed"]], "score": forecast.score()}
"""
FITS = """
import statsmodels.api as sm
import statsmodels.formula.api as smf

def analysis(data):
    return {
        "line": smf.ols("y ~ x", data).fit(),
        "both": smf.ols("y ~ x + C(group)", data).fit(),
        "arrays": sm.OLS(data.y.to_numpy(), sm.add_constant(data.x.to_numpy())).fit(),
        "logit": smf.logit("won ~ x", data).fit(disp=0),
    }
"""
POINTS = "x,y,group,won,secret\n1,2,a,0,s1\n2,4,b,1,s2\n3,5,a,0,s3\n4,4,b,1,s4\n5,5,a,1,s5\n"


def built(site, code, body, *arguments):
    site.write("posts/own.py", dedent(code))
    site.post(f'{{% set own = analysis("own.py"{"".join(f", {each}" for each in arguments)}) %}}\n{body}')
    site.ok()
    return site.text("posts/post")


def test_the_example_in_the_docs(site):
    python, markdown = re.findall(r"(?s)```\w+\n(.*?)```", (ROOT / "docs/analysis.md").read_text(encoding="utf-8"))
    site.settings("president-2020").write("posts/misses.py", python)
    site.post(markdown, front="election: president-2020\n")
    assert "warning" not in site.ok().err
    text = site.text("posts/post")
    slope = re.search(r"changed the error by (\S+) points, over 51 races", text)[1]
    assert f"Share in 2016 {slope}" in text and "What is left of the miss" in text
    assert site.holding("smf.ols") == []


def test_values_and_claims_follow_the_count_and_wait_for_it(site):
    site.tiny(results="")
    body = """It was {{ own.mean }}, and {{ own.errors["Pennsylvania"] }} in {{ own.card[1].race }}.
{% claim own.card.GA.missed %}We missed Georgia.{% endclaim %} See @tbl-card.

{{ table(own.card, "The card", id="tbl-card") }}"""
    text = built(site, COUNTED, body)
    assert "It was Not available" in text and "Table 1. The cardNot available" in text
    site.write("results/president-2028.csv", TINY_RESULTS)
    site.ok()
    assert "It was 0.81, and 3.43 in Pennsylvania. We missed Georgia. See" in site.text("posts/post")
    assert "race error missed Georgia −2.00 Yes Pennsylvania 3.43 Yes Texas 1.00 No" in site.text("posts/post")
    site.write("results/president-2028.csv", TINY_RESULTS.replace("2550000,2450000,dem", "2450000,2550000,rep"))
    assert "no longer holds" in site.ok().err
    assert "It was 1.48" in site.text("posts/post") and "No longer holds" in site.text("posts/post")


def test_an_edit_to_the_post_runs_nothing_and_keeps_its_dependencies(site):
    (site.folder / ".hindsight-cache").unlink()
    built(site.tiny(), COUNTED, "{{ own.mean }} in {{ own.score.races }}")
    site.post('Edited: {{ analysis("own.py").mean }}. {{ map(analysis("own.py").errors, title="Errors") }}')
    site.ok()
    site.post('Again: {{ analysis("own.py").mean }}. {{ map(analysis("own.py").errors, title="Errors") }}')
    build = subprocess.run([sys.executable, "-X", "importtime", ROOT / "build.py"], capture_output=True, text=True)
    assert "Again: 0.81" in site.text("posts/post")
    assert not re.search(r"running|\| +(altair|vl_convert|site_src.api)\n", build.stderr)
    site.write("results/president-2028.csv", TINY_RESULTS.replace("3400000", "3600000"))
    assert "running" in site.ok().err
    rebuilt = site.snapshot()
    shutil.rmtree(site.folder / ".hindsight-cache")
    site.ok()
    assert site.snapshot() == rebuilt and "Again: 0.33" in site.text("posts/post")


def test_code_may_import_lazily_and_annotate_with_what_only_a_type_checker_imports(site):
    code = """
    from typing import TYPE_CHECKING
    lazy import scale
    if TYPE_CHECKING:
        from hindsight import Forecast
    def analysis(forecast: Forecast):
        return scale.BY
    """
    for by in (2, 3):
        site.write("posts/scale.py", f"BY = {by}")
        assert f"Is {by}." in built(site.tiny(), code, "Is {{ own }}.")


def test_it_runs_again_when_a_module_or_a_file_of_the_authors_changes(site):
    code = """
    from pathlib import Path
    from tools import scale
    def analysis(data, more):
        return scale.BY * int(data.x.sum()) + more + int(Path(__file__).with_name("n.txt").read_text())
    """
    files = {"tools/scale.py": "BY = 2", "posts/n.txt": "0", "posts/t.csv": "x,y\n1,0\n2,0\n"}
    for name, text in files.items():
        site.write(name, text)
    assert "Is 16." in built(site.tiny(), code, "Is {{ own }}.", 'data="t.csv"', "more=10")
    for (name, text), total in zip(files.items(), (19, 22, 28), strict=True):
        site.write(name, text.replace("2", "3").replace("0", "3").replace("1,3", "2,3"))
        site.ok()
        assert f"Is {total}." in site.text("posts/post")


def test_it_runs_again_when_a_poll_that_it_read_is_added(site):
    code = "def analysis(site):\n    return int((site.polls('president-2020').pollster == 'Ours').sum())"
    assert "Has 0." in built(site.tiny(), code, "Has {{ own }}.")
    site.write(
        "polls/president-2020.csv", "state,pollster,end_date,dem,rep,sample_size\nPA,Ours,2020-10-20,50,45,800\n"
    )
    site.ok()
    assert "Has 1." in site.text("posts/post")


def test_regression_tables(site):
    site.tiny().write("posts/points.csv", POINTS)
    body = """Slope {{ own.line.params.x }} ({{ own.line.low.x }} to {{ own.line.high.x }}), p {{ own.line.pvalues.x }}.

{{ table(own.line, labels={"x": "<b>Visits</b>"}) }}
{{ table({"Line": own.line, "Both": own.both}, "Two") }}
{{ table([own.arrays, own.logit], "Others") }}"""
    text = built(site, FITS, body, 'data="points.csv"')
    # By hand, the slope is 6 / 10, and its standard error is the root of 0.8 / 10.
    assert "Slope 0.60 (−0.30 to 1.50), p 0.12." in text
    assert "Observations: 5. R²: 0.60." in text and "<b>Visits</b> 0.60 0.28 −0.30 to 1.50 0.12" in text
    assert "Term Line Both Intercept 2.20 (0.94)" in text and "group: b – " in text
    assert "Least squares and Logistic regression" in text and "x1 0.60 (0.28) –" in text and "Pseudo-R² – 0." in text
    assert "<b>Visits" not in site.html("posts/post") and site.holding("secret") == []


def test_what_it_returns_stays_text(site):
    code = """
    import datetime, numpy as np, pandas as pd
    def analysis():
        rows = pd.DataFrame({"year": [2020, 2024], "<i>": ["*a*", "=1+1"], "votes": [1500000, 20]})
        return dict(rows=rows, items=np.arange(3), text="<script>[a](b)", day=datetime.date(2028, 11, 7), none=np.nan,
                    by_year=rows.set_index("year").votes)
    """
    body = """{{ own.text }} {{ own.items }} on {{ own.day }}; {{ own.by_year[2024] }}{{ "!" if own.none is not defined }}
{% for row in own.rows %}{{ row["<i>"] }} {% endfor %}

{{ table(own.rows, "Rows") }}"""
    text = built(site.tiny(), code, body)
    assert "<script>[a](b) 0, 1 and 2 on 7 November 2028; 20! *a* =1+1" in text
    assert "year <i> votes 2020 *a* 1,500,000 2024 =1+1 20" in text


@pytest.mark.parametrize(
    ("code", "body", "message"),
    [
        ("def analysis(forecast):\n    rows = forecast.races\n    return rows['nope']", "", "own.py, line 3: KeyError: 'nope'"),
        ("import helper\ndef analysis():\n    return helper.half(0)", "", "helper.py, line 2: ZeroDivisionError"),
        ("def analysis(:\n    pass", "", "own.py, line 1: SyntaxError"),
        ("import sys\nsys.exit(2)", "", "own.py, line 2: SystemExit"),
        ("def analysis(site):\n    return site.results('senat-2020')", "", "own.py, line 2: 'senat-2020' is not an election"),
        ("def analyse():\n    pass", "", "post.md, line 6: own.py has no function 'analysis'. Did you mean 'analyse'?"),
        ("def analysis(df):\n    pass", "", "post.md, line 6: analysis() needs a value for 'df'"),
        ("\ndef analysis():\n    return object()", "", "own.py, line 2: in analysis(), it returned something that a post cannot show"),
        ("def analysis():\n    return range(10**9)", "", "more than 5,000 rows"),
        ("def analysis():\n    return {'slope': 1}", "{{ own.slop }}", "post.md, line 7: own.py:analysis has no 'slop'. Did you mean 'slope'?"),
        ("def analysis():\n    return {'slope': 1}", "{{ own }}", "say which part"),
        ("def analysis():\n    return 1", "{{ missed[0].error }}", "Write race(...) around it, as in race(missed[0]).error."),
    ],
)  # fmt: skip
def test_a_mistake_is_shown_at_the_authors_own_line(site, code, body, message):
    site.tiny().write("posts/own.py", code)
    site.write("posts/helper.py", "def half(n):\n    return 1 / n")
    site.post(f'{{% set own = analysis("own.py") %}}\n{body}')
    said = site.fails()
    assert message in said and "site_src" not in said
