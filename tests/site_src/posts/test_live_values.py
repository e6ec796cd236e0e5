import pytest
from support import TINY_RESULTS

CLAIM = '{% claim closest[0] == "GA" %}Georgia was the *closest* state.{% endclaim %}'


def test_numbers_lists_and_figures_are_filled_in(site):
    site.tiny().post(
        '{{ rmse }}; {{ missed }}; {{ missed | length | counted("state") }}; {{ race("Texas").error }}; {{ race("GA") }}; '
        '{{ race("PA").dem_odds }}; {{ largest_errors[:1] }}; {{ rmse / 2 }}.\n\n{{ figure("error-table") }}'
    )
    site.ok()
    assert "2.36; Georgia and Pennsylvania; two states; +1.0; Georgia; 80%; Pennsylvania; 1.2." in site.text(
        "posts/post"
    )
    assert "Texas 10% 45.0 44.0 +1.0 yes" in site.text("posts/post")


def test_a_claim_is_marked_named_and_published_when_it_breaks(site):
    site.tiny().post(f"Opening. {CLAIM}")
    site.ok()
    assert "No longer holds" not in site.html("posts/post")
    site.write("results/president-2028.csv", TINY_RESULTS.replace("3400000,3600000,rep", "3500001,3500000,dem"))
    said = site.ok().err
    assert 'post.md, line 6: "Georgia was the *closest* state." no longer holds' in said
    assert "called Republican -> called Democratic in PA" in said
    assert "RMSE 2.36 -> 1.73" in said
    assert "claim broken: /posts/post/" in said
    for page in ("posts/post", "posts", "."):
        assert "<s>Georgia was the <em>closest</em> state.</s>" in site.html(page)


def test_strict_fails_on_a_broken_claim_but_does_not_hold_back_results(made_up_site):
    made_up_site.tiny().post("{% claim rmse < 1 %}We were close.{% endclaim %}")
    assert made_up_site.run("--strict").status == 3
    assert "No longer holds" in made_up_site.text("posts/post")


def test_a_claim_about_something_unknown_does_not_hold(site):
    site.tiny().post('{% claim winner == "the Democrat" %}It is over.{% endclaim %}')
    assert "no longer holds" in site.ok().err


def test_code_and_prices_are_left_as_typed(site):
    site.post(
        "`{{ race.name }}` and `{%` cost $4m or $6m. {#x}\n\n```\n{{ a }} `\n```\n\n    {% b %}\n\n{{ 1 + 1 }}",
        front="",
    )
    site.ok()
    assert "{{ race.name }} and {% cost $4m or $6m. {#x} {{ a }} ` {% b %} 2" in site.text("posts/post")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{{ rsme }}", "'rsme' is not a value. Did you mean 'rmse'?"),
        ('{{ figure("eror-map") }}', "'eror-map' is not a figure. Did you mean 'error-map'?"),
        ('{{ race("Ohoi").actual }}', "'Ohoi' is not a race in president-2028. Did you mean 'Ohio'?"),
        ('{{ race("PA").acutal }}', "'acutal' is not a value. Did you mean 'actual'?"),
        ('{{ figure("race-steps") }}', "the figure 'race-steps' needs a race"),
        ('{{ scenario("x").rmse }}', "'x' is not a scenario"),
        ("{% claim rmse > %}", "unexpected 'end of statement block'"),
        ("{{ rmse / 0 }}", "division by zero"),
        ("[x](/recrod/)", "'/recrod/' leads nowhere. Did you mean '/record/'?"),
    ],
)
def test_a_mistake_in_a_post_gets_its_line_and_the_nearest_name(site, body, message):
    site.tiny().post(f"Text.\n\n{body}")
    assert f"post.md, line 8: {message}" in site.fails()
