"""What an author can put in a post, and posts brought from other generators."""

import json
import random
import re
import subprocess
import sys
from html import unescape
from os import environ

import pytest
from support import ROOT

BIB = r"""@article{made2020, author = {Example Institute and M{\"u}ller Group}, title = {A made-up <paper> on 50\% of polls},
  journal = {Test Letters}, year = 2020, doi = {10.1000/1}}
@book{unused, title = {Never cited}, year = 1999}"""
TURNOUT = "day,turnout,county\n2024-11-05,61.5,01001\n2024-11-06,62,01003\n"
LINE = {
    "mark": {"type": "line", "clip": True, "point": True},
    "encoding": {
        "x": {"field": "day", "type": "temporal", "axis": {"format": "%-d %B %H:%M"}},
        "y": {"field": "turnout", "type": "quantitative"},
    },
}


def built(site, body, front=""):
    site.post(body, front=front)
    assert "warning" not in site.ok().err
    return site.html("posts/post")


def test_only_the_last_pair_of_dollars_is_math(site):
    html = built(site, "She raised $4m and he raised $6m; the margin is $m = d - r$. Or $4m-$6m.\n\n$$\\frac{a}{b}$$")
    assert "She raised $4m and he raised $6m; the margin is" in html and "Or $4m-$6m." in html
    assert (html.count("<math"), html.count("<mfrac>")) == (2, 1)


def test_math_and_code_stay_text(site):
    html = built(site, "$\\text{<script>x</script>}$\n\n```python\nif a: print('<script>')\n```\n\n```nosuch\n<b>\n```")
    assert "<script>" not in html.partition("<main")[2]
    assert '<span class="k">if</span>' in html and "&lt;b&gt;" in html


def test_callouts_anchors_and_contents(site):
    body = '## One[^1]\n\n> [!WARNING]\n> Mind.\n\n### Two {#mine}\n\n::: {.callout-tip title="Try"}\nThis.\n:::\n\n[^1]: Note.'
    html = built(site, body, "toc: true\n")
    assert '<blockquote class="callout warning"><b>Warning</b><p>Mind.</p>' in html
    assert '<blockquote class="callout tip"><b>Try</b><p>This.</p>' in html
    assert '<li class="h2"><a href="#one">One</a></li><li class="h3"><a href="#mine">Two</a></li>' in html


def test_figures_are_numbered_and_works_are_cited(site):
    site.tiny().write("posts/refs.bib", BIB)
    site.write("posts/a.png", b"png")
    body = 'See @fig-b, @fig-a and me@fig-a.org [@made2020, p. 3].\n\n![A & B](a.png){#fig-a}\n\n{{ figure("map", id="fig-b", title="Map") }}'
    built(site, body, "bibliography: refs.bib\nelection: president-2028\n")
    text = site.text("posts/post")
    assert "See Figure 2, Figure 1 and me@fig-a.org (Institute and Group 2020, p. 3)." in text
    assert "Figure 1. A & B" in text and "Figure 2. Map" in text
    assert "Müller" in text and "A made-up <paper> on 50% of polls. Test Letters." in text and "Never" not in text
    assert "See Figure 2" in site.text("posts")


def test_footnotes_of_two_posts_do_not_meet_in_a_listing(site):
    for name in "ab":
        site.post("Words.[^1]\n\n[^1]: A note.", name, "tags: Same\n")
    site.ok()
    for page in ("", "posts", "tags/same"):
        assert "#fn" not in site.html(page) and site.text(page).count("Words.") == 2


def test_own_charts_keep_their_ids_apart_and_offer_their_data(site):
    site.write("posts/t.csv", TURNOUT)
    site.write("posts/line.json", json.dumps(LINE))
    html = built(site, '{{ chart("line.json", "It rose", "t.csv") }}\n' * 2)
    ids = re.findall(r' id="([^"]*)"', html)
    uses = re.findall(r"url\(#([^)]*)\)", html)
    assert len(ids) == len(set(ids)) and len(set(uses)) >= 4 and set(uses) <= set(ids)
    assert 'fill="#000"' not in html and 'fill="black"' not in html
    assert next(site.out.glob("charts/*.csv")).read_text() == TURNOUT


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
def test_a_date_is_drawn_the_same_in_every_zone(site, zone):
    site.write("posts/t.csv", TURNOUT)
    site.write("posts/line.json", json.dumps(LINE | {"description": zone}))
    site.post('{{ chart("line.json", "It rose", "t.csv") }}', front="")
    subprocess.run([sys.executable, ROOT / "build.py"], env=environ | {"TZ": zone}, check=True)
    assert "<title>day: 5 November 00:00; turnout: 61.5" in site.html("posts/post")


def test_altair_code_draws_a_forecasts_table(site):
    code = (
        "import altair as alt\ndef chart(data):\n    return alt.Chart(data).mark_bar().encode(x='dem_share', y='race')"
    )
    site.tiny().write("bars.py", code)
    assert "dem_share: 52; race: PA" in built(site, '{{ chart("bars.py", "Bars", "forecast") }}')
    site.write("bars.py", code.replace("mark_bar", "mark_bra"))
    assert "bars.py, line 3: AttributeError" in site.fails()


@pytest.mark.parametrize("seed", range(6))
def test_a_table_reads_the_same_however_it_is_saved(site, seed):
    pick = random.Random(seed).choice
    gap, end = pick([",", ";", "\t"]), pick(["\n", "\r\n"])
    rows = [["Name", "Votes", "Code"], ["Doña <b>", '"1,200"', "01001"], [], ["=B", "NA", "01003"], ["C", "35", "2"]]
    text = pick(["", "My table" + end]) + end.join(gap.join(row) for row in rows)
    site.write("posts/t.csv", text.encode(pick(["utf-8", "utf-8-sig", "utf-16"])))
    html = built(site, '{{ table("t.csv", "Counts") }}')
    assert "Name Votes Code Doña <b> 1,200 01001 =B NA 01003 C 35 2" in site.text("posts/post")
    assert re.findall(r'data-sort="([^"]*)"', html) == ["1200.0", "35.0"]


def test_jekyll_and_hugo_posts_build_as_they_are(site):
    jekyll = """---\nlayout: post\ncategories: [polls]\n---
![map]({{ site.baseurl }}/img/map.png) ![map]({{ "/img/map.png" | relative_url }})
[a]({{ site.baseurl }}{% post_url 2020-01-02-bare %}) [b](2020-01-02-bare.markdown)

{% highlight python %}\nx = "{% raw %}{{ y }}{% endraw %}"\n{% endhighlight %}\n\n{% raw %}{{ page.kept }}{% endraw %}"""
    hugo = '+++\ntitle = "Bundle"\ndate = 2021-03-04\ntags = ["polls"]\n+++\n{{< figure src="p.png" caption="Cap" >}} [a]({{< ref "2020-01-01-one.md" >}})'
    for name, text in {
        "posts/_posts/2020-01-01-one.md": jekyll,
        "posts/_posts/2020-01-02-bare.markdown": "No front matter.",
        "posts/_posts/2020-01-03-off.md": "---\npublished: false\n---\nSecret.",
        "posts/_drafts/idea.md": "Secret.",
        "posts/bundle/index.md": hugo,
        "posts/bundle/index.Rmd": "",
        "posts/bundle/p.png": "png",
        "static/img/map.png": "png",
    }.items():
        site.write(name, text)
    site.ok("--strict")
    one = site.html("posts/one")
    assert (one.count('src="../../img/map.png"'), one.count('href="../bare/"')) == (2, 2)
    assert 'x = "{{ y }}" {{ page.kept }}' in site.text("posts/one")
    assert 'href="../one/"' in site.html("posts/bundle") and (site.out / "posts/bundle/p.png").is_file()
    assert "Bundle" in site.text("tags/polls") and "One" in site.text("tags/polls")
    assert not [name for name, content in site.snapshot().items() if b"Secret" in content]
    site.ok("--drafts")
    assert "Secret" in site.text("posts/idea")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{% include note.html %}", "the Liquid tag 'include' is not supported"),
        ("{{< youtube abc >}}", "the Hugo shortcode 'youtube' is not supported"),
        ("{{ site.author }}", "the Liquid variable 'site.author' is not supported"),
        ("{: .notice}", "kramdown attribute list"),
        ("[a]({% post_url pots %})", "Did you mean 'post'?"),
        ("See @fig-none.", "'@fig-none' is no figure"),
        ("$\\alhpa$", "\\alhpa is not supported"),
        ("$x^$", "is not valid math"),
        ('{{ table("forcast") }}', "Did you mean 'forecast'?"),
        ('{{ table("../../secret.csv") }}', "outside the content folder"),
    ],
)
def test_what_cannot_be_built_is_named_with_its_line(site, body, message):
    (site.folder / "secret.csv").write_text("a\n1\n")
    site.tiny().post(f"Text.\n\n{body}", front="")
    said = site.fails()
    assert "post.md, line 7" in said and message in said


def test_pages_navigation_colours_and_templates_can_be_the_authors(site):
    site.write("pages/about.md", "Who we are.")
    site.write("static/custom.css", ":root { --dem: teal }")
    site.write("templates/base.html", '{% extends "default/base.html" %}{% block footer %}<p>Mine</p>{% endblock %}')
    site.ok()
    assert all(part in site.html("") for part in ('href="about/"', 'href="custom.css"', "<p>Mine</p>"))
    assert "Who we are." in site.text("about") and "Who we are" not in site.text("posts")
    site.settings(more='nav = [{title = "Us", url = "/about/"}]').ok()
    assert re.findall(r">(\w+)</a>", site.html("").partition("<nav")[2].partition("</nav>")[0]) == ["Us"]
    site.write("templates/posts.html", "\n{{ nosuch.thing }}")
    assert "templates/posts.html, line 2" in site.fails()


def test_a_page_cannot_take_a_generated_address(site):
    site.write("pages/search.md", "Mine.")
    assert "search.md: would replace the generated /search/" in site.fails()


def test_a_handle_is_not_a_citation(site):
    html = built(site, "[@a](https://example.org/a), [@b] and [@c].\n\n[@b]: https://example.org/b")
    assert "@a, @b and [@c]." in site.text("posts/post") and 'href="https://example.org/b"' in html


def test_an_own_charts_data_stays_text_and_goes_with_its_post(site):
    site.write("posts/t.csv", 'name,n,link\n"=1</text><script>""",1,javascript:alert(1)\nb,2,javascript:alert(2)\n')
    channels = {"y": {"field": "name"}, "x": {"field": "n", "type": "quantitative"}}
    chart = '{{ chart("bar.json", "<script>", "t.csv") }}'
    site.write("posts/bar.json", json.dumps({"mark": "bar", "encoding": channels | {"href": {"field": "link"}}}))
    site.post(chart, front="")
    assert "bar.json: your own chart cannot hold links" in site.fails()
    site.write("posts/bar.json", json.dumps({"mark": "bar", "encoding": channels}))
    html = built(site, chart).partition("<main")[2]
    assert "<script>" not in html and 'href="javascript' not in html
    assert "'=1" in next(site.out.glob("charts/*.csv")).read_text()
    site.post(chart, front="draft: true\n")
    site.ok()
    assert not (site.out / "charts").exists()


def test_a_page_has_one_title(site):
    site.write("posts/a.md", "{# note #}\n# What *we* & {{ 1 + 1 }} missed {#top-line}\n\n[Up](#top-line).\n\n## Part")
    site.write("posts/b.md", "---\ntitle: Same\n---\n# Same\n\nText.")
    site.write("posts/c.md", "---\ntitle: Mine\n---\n# Section\n\n## Part")
    site.write("posts/d-e.md", "```\n# A comment\n```")
    site.ok("--strict")
    titles = [re.findall("<h1.*?</h1>", site.html(f"posts/{name}")) for name in ("a", "b", "c", "d-e")]
    assert titles == [[f"<h1>{title}</h1>"] for title in ("What we &amp; 2 missed", "Same", "Mine", "D e")]
    assert site.text("posts/b").count("Same") == 1
    assert '<h2 id="section">' in site.html("posts/c") and '<h3 id="part">' in site.html("posts/c")


def test_math_in_backticks_is_math_unless_it_is_code(site):
    html = built(site, "`\\(m = d_{{t}}\\)`, ``\\(x\\)``, `\\(\\nosuch+\\)` and `$HOME`.\n\n`$$e =\np - a$$`")
    assert (html.count("<math"), html.count("<code>"), html.count('class="math block"')) == (2, 3, 1)


@pytest.mark.parametrize("column", ["pct.white", "share [%]", "voters' age"])
def test_a_charts_column_may_have_any_name(site, column):
    site.write("posts/t.csv", f"{column},n\n11,1\n22,2\n")
    encoding = {"x": {"field": column, "type": "quantitative"}, "y": {"field": "n", "type": "quantitative"}}
    site.write("posts/s.json", json.dumps({"layer": [{"mark": "point", "encoding": encoding}]}))
    html = unescape(built(site, '{{ chart("s.json", "Points", "t.csv") }}'))
    assert f"<title>{column}: 22; n: 2</title>" in html and f">{column}</text>" in html


def test_a_templates_addresses_are_rewritten_however_they_are_written(site):
    site.write("static/a.png", b"png")
    site.post("Later.", front="draft: true\n")
    untouched = "<!-- <a href='/old/'> --><script>let a = \"<a href='/x/'>\"</script>"
    footer = (
        "<A class='x'\n HREF = '/posts/'>a</A><a href=/posts/>b</a><a id='mine' href='#mine'>c</a>"
        "<img alt='a > b' srcset='/a.png 1x,/a.png 2x, https://example.org/b,c.png 3x'><video poster=/a.png></video>"
        f"<form action='/search/'></form><a class=x href='/posts/post/'>draft</a>{untouched}"
    )
    base = '{% extends "default/base.html" %}{% block footer %}' + footer + "{% endblock %}"
    site.write("templates/base.html", base)
    site.ok()
    html = site.html("search")
    assert 'HREF="../posts/">a</A><a href="../posts/">' in html and 'poster="../a.png"' in html
    assert 'srcset="../a.png 1x,../a.png 2x, https://example.org/b,c.png 3x"' in html
    assert f'<form action="./"></form>draft{untouched}' in html
    site.write("templates/base.html", base.replace("poster=/a.png", "poster=/b.png"))
    assert "'/b.png' leads nowhere" in site.fails()
