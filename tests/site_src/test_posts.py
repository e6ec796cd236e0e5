import pytest
from support import TINY_RESULTS, needs_mirror

from site_src.figures.named import FIGURES
from site_src.figures.values import FORECAST_VALUES, RACE_VALUES
from site_src.project.words import margin, odds, signed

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


@pytest.mark.parametrize("forecast", ["race,share\nPA,52\n", "race,prob\nPA,0.5\nGA,0.2\n"])
@pytest.mark.parametrize("results", ["race,dem,rep\nPA,500,500\n", "race,dem,rep,winner\nPA,,,other\n", TINY_RESULTS])
def test_every_value_figure_and_the_draft_cope_with_thin_input(site, forecast, results):
    site.tiny(results).write("forecasts/president-2028.mine.csv", forecast)
    tests = [f"{{{{ {name} is defined }}}}" for name in FORECAST_VALUES]
    tests += [f'{{{{ race("PA").{name} is defined }}}}' for name in RACE_VALUES]
    for name in FIGURES:
        arguments = f'"{name}"' + (', race="PA"' if name.startswith("race-") and name != "race-table" else "")
        tests.append(f"{{% if has_figure({arguments}) %}}{{{{ figure({arguments}) }}}}{{% endif %}}")
    site.post("\n".join(tests))
    site.ok("new", "reflection", "president-2028")
    assert "left out:" not in site.ok().err
    assert "None" not in site.text("posts/president-2028-reflection") + site.text("president/2028/scorecard")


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


@needs_mirror
def test_strict_fails_on_a_broken_claim_but_does_not_hold_back_results(site):
    site.tiny(mirror=True).post("{% claim rmse < 1 %}We were close.{% endclaim %}")
    assert site.run("--strict").status == 3
    assert "No longer holds" in site.text("posts/post")


def test_a_claim_about_something_unknown_does_not_hold(site):
    site.tiny().post('{% claim winner == "the Democrat" %}It is over.{% endclaim %}')
    assert "no longer holds" in site.ok().err


def test_strict_fails_on_a_warning_and_writes_nothing(site):
    site.post("Hello <script>alert(1)</script>", front="")
    assert "post.md, line 5: <script> is not published" in site.fails("--strict")
    assert not site.out.exists()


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
        ("{{ rmse / 0 }}", "float division by zero"),
        ("[x](/recrod/)", "'/recrod/' leads nowhere. Did you mean '/record/'?"),
    ],
)
def test_a_mistake_in_a_post_gets_its_line_and_the_nearest_name(site, body, message):
    site.tiny().post(f"Text.\n\n{body}")
    assert f"post.md, line 8: {message}" in site.fails()


def test_a_post_whose_election_lacks_its_sources_is_left_out_and_links_to_it_become_text(site):
    site.settings("president-2024").post("{{ rmse }}", "absent", front="election: president-2024\n")
    site.post("Secret.", "draft", front="draft: true\n")
    site.post("See [that post](absent.md), [a draft](draft.md) and [the map](/president/2024/pa/).", front="")
    assert "absent.md is left out" in site.ok().err
    assert "<p>See that post, a draft and the map.</p>" in site.html("posts/post")
    assert [path.name for path in (site.out / "posts").iterdir() if path.is_dir()] == ["post"]


def test_byte_order_marks_and_line_ends_change_nothing(site):
    path = site.post("Doña Ana’s vote.", front="")
    site.ok()
    before = site.snapshot()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    site.ok()
    assert site.snapshot() == before


def test_dates_sort_and_keep_their_day(site):
    for name, day in (("a", "2024-11-05 21:00"), ("b", "2024-11-05"), ("c", "2024-11-05T23:30:00-05:00")):
        site.write(f"posts/{name}.md", f"---\ndate: {day}\n---\n")
    site.ok()
    assert site.text("posts").endswith(" ".join(f"post · 5 November 2024 {title}" for title in "CAB"))


def test_an_unquoted_colon_suggests_quotes(site):
    site.write("posts/ohio.md", "---\ndate: 2024-11-05\ntitle: Ohio: what we missed\n---\n")
    assert "ohio.md, line 3: the front matter is not valid YAML. Put quotes" in site.fails()


def test_names_in_any_script_link_and_files_beside_a_post_are_copied(site):
    site.post("Text.", "Doña Ana recap", front="")
    site.post("Text.", "選挙", front="")
    site.write("posts/trend.png", b"png")
    site.post("[a](Do%C3%B1a%20Ana%20recap.md) [b](選挙.md) [c](../dona-ana-recap/) ![d](trend.png)", front="")
    site.ok()
    assert site.html("posts/post").count('href="../dona-ana-recap/"') == 2
    assert 'href="../%E9%81%B8%E6%8C%99/"' in site.html("posts/post")
    assert (site.out / "posts/post/trend.png").read_bytes() == b"png"


def test_a_file_outside_the_content_folder_is_not_published(site):
    (site.folder / "private.txt").write_text("private")
    site.post("[x](../../private.txt)", front="")
    assert "outside the content folder" in site.fails()


def test_two_posts_cannot_share_an_address(site):
    for day in ("2022-11-09", "2024-11-06"):
        site.write(f"posts/{day}-recap.md", "Text.")
    error = site.fails()
    assert "2022-11-09-recap.md" in error
    assert "2024-11-06-recap.md" in error


def test_rounding_is_honest():
    assert [str(odds(chance)) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["<1%", "<1%", "50%", ">99%", ">99%"]
    assert [str(margin(share)) for share in (49.995, 50, 52)] == ["R+0.01", "Even", "D+4.0"]
    assert str(signed(-0.04)) == "0.0"
