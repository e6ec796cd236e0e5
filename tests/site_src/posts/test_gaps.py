"""A post that uses something absent stays up, with the gap marked and its line named."""

import re

import pytest

GAP = "Not available"
USES = {
    "{{ rmse }}": GAP,
    "{{ rmse | fixed(2) }} {{ bias | abs }} {{ rmse | round }} {{ rmse | int }}": " ".join([GAP] * 4),
    '{{ "{:.1f}".format(rmse) }} {{ [rmse] }} {{ rmse * 2 }} {{ year }}': f"{GAP} {GAP} {GAP} 2028",
    '{{ race("PA").error }} {{ race(closest[0]).name }}': f"{GAP} {GAP}",
    "{{ battlegrounds[9] }} {{ battlegrounds[:0] | first }}": f"{GAP} {GAP}",
    '{{ election("president-2016").rmse }}': GAP,
    '{{ missed | select("eq", "GA") | list | length }}': GAP,
    "{% if rmse > 2 %}bad{% else %}good{% endif %}": GAP,
    "{% if false %}a{% elif rmse > 2 %}b{% else %}c{% endif %}": GAP,
    "{% for one in missed %}{{ one }}{% else %}none{% endfor %}": GAP,
    '{% for one in ["PA"] if race(one).error > 0 %}{{ one }}{% else %}none{% endfor %}': GAP,
    '{% for one in ["PA", "GA"] %}{{ one }} {{ race(one).actual }}.{% endfor %}': f"PA {GAP}.GA {GAP}.",
    "{% set twice = rmse * 2 %}{% set a, b = closest[:2] %}{{ twice }} {{ b }}": f"{GAP} {GAP}",
    "{% with twice = rmse * 2 %}{{ twice }}{% endwith %}": GAP,
    "{% macro show(x) %}is {{ x }}{% endmacro %}{{ show(rmse) }}": f"is {GAP}",
    "{% filter upper | trim %}is {{ rmse }}{% endfilter %}": f"IS {GAP}",
    "{% claim true %}It was {{ rmse }}.{% endclaim %}": f"It was {GAP}.",
    '[There]({{ election("president-2016").url }}pa/)': f"There {GAP}",
}


def test_each_use_of_an_absent_value_leaves_a_gap(site):
    site.tiny(results=None).post("\n\n".join(f"({number}) {use} (end)" for number, use in enumerate(USES)))
    said = site.ok().err
    assert re.findall(r"\(\d+\) (.*?) \(end\)", site.text("posts/post")) == list(USES.values())
    lines = {int(line) for line in re.findall(r"warning: \S+post.md, line (\d+): .* The gap is marked", said)}
    assert lines == set(range(6, 6 + 2 * len(USES), 2))
    assert re.findall("warning.*", site.ok().err) == re.findall("warning.*", said)


def test_a_value_that_is_tested_first_leaves_none(site):
    body = '{% if rmse is defined %}{{ rmse }}{% elif missed %}a{% else %}b{% endif %} {{ rmse | default("c") }}'
    site.tiny(results=None).post(body)
    assert "warning" not in site.ok().err
    assert site.text("posts/post").endswith("b c")


def test_titles_summaries_and_figures_have_gaps_until_the_results_come(site):
    header = '---\nelection: president-2028\ntitle: "Off by {{ rmse }}"\ndescription: "Missed {{ missed }}"\n---\n'
    body = 'See @fig-a.\n\n{{ figure("error-map", id="fig-a", title="<Errors>") }}\n\n{{ table("scorecard") }}'
    site.tiny(results=None).write("posts/a.md", header + body)
    assert re.findall(r"a.md, line (\d+)", site.ok().err) == ["3", "4", "8", "10"]
    assert f"Off by [not available] Missed {GAP}" in site.text("posts")
    assert f"See Figure 1. Figure 1. <Errors>{GAP}" in site.text("posts/a")
    assert "warning" not in site.tiny().ok().err
    assert "Off by 2.36" in site.text("posts/a") and GAP not in site.text("posts/a")


def test_a_post_stays_up_when_its_election_is_dropped(site):
    site.post('It was {{ rmse }} in {{ race("PA") }}.\n\n{{ figure("map") }}')
    assert "post.md, line 6: president-2028 is not among the elections" in site.ok().err
    assert f"It was {GAP} in {GAP}." in site.text("posts/post")


def test_a_claim_that_needs_missing_sources_is_unchecked_and_not_broken(site):
    site.settings("president-2020", "president-2024")
    site.post('{% claim model("forest").rmse < 9 %}It was close.{% endclaim %}', front="election: president-2020\n")
    said = site.ok().err
    assert "post.md: parts of it need the sources" in said and "warning" not in said
    assert f"It was close. {GAP}" in site.text("posts/post")


def test_a_claim_cannot_hold_for_lack_of_results(site):
    site.tiny(results=None).post("{% claim not missed %}We missed none.{% endclaim %}")
    assert "no longer holds" in site.ok().err


def test_a_claim_in_a_title_is_marked_in_words(site):
    site.write("posts/a.md", '---\ntitle: "{% claim false %}We won{% endclaim %}"\n---\n')
    site.write("posts/b.md", "# {% claim false %}We lost{% endclaim %}")
    assert 'a.md, line 2: "We won" no longer holds' in site.ok().err
    assert "<h1>We won [no longer holds]</h1>" in site.html("posts/a")
    assert "<h1>We lost [no longer holds]</h1>" in site.html("posts/b")


@pytest.mark.parametrize(
    ("holds", "conditions"),
    [
        (True, ['closest[0] == "Georgia"', '"georgia" == closest[0]', 'closest[0] != "Texas"', '"Ga." in missed']),
        (True, ['closest[0] in ("Ohio", "Georgia")', '"Texas" not in missed', 'closest[:2] == ["Georgia", "PA"]']),
        (True, ['race("GA") == closest[0]', 'race("GA") in missed', 'missed | select("eq", "Georgia") | list']),
        (
            False,
            ['closest[0] != "Georgia"', 'closest[0] == "Georgia special"', '"Texas" in missed', "closest[0] == 13"],
        ),
    ],
)
def test_a_race_equals_its_name(site, holds, conditions):
    site.tiny().post("\n\n".join(f"{{% claim {condition} %}}So.{{% endclaim %}}" for condition in conditions))
    site.ok()
    assert site.text("posts/post").count("No longer holds") == (0 if holds else len(conditions))
