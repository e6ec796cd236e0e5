"""What an author hid in a post is published nowhere, and what we remove is named."""

import pytest

PUBLIC = ("--base-url", "https://example.org/blog/")
COMMENTS = [
    "{# % #}",
    "{#%#}",
    "{#- % {# inner #} % -#}",
    "{## % #} % ##}",
    "<!-- % -->",
    "<!--- % -- {{ nosuch }} --->",
    "<!— % —>",
    "{% comment %}%{% comment %}{% endcomment %}%{% endcomment %}",
    "{%- comment why -%}%{%- endcomment -%}",
    "{% # % %}",
    "{{/* % */}}",
    "{{</* % */>}}",
    "{{< comment >}}%{{< /comment >}}",
    "{::comment}%{:/comment}",
    "{/* % */}",
    "{>> % <<}",
    "%% % %%",
]


def filled(comment, words):
    return (
        comment.replace("{%", "\0")
        .replace("%}", "\1")
        .replace("%%", "\2")
        .replace("%", words)
        .translate({0: "{%", 1: "%}", 2: "%%"})
    )


@pytest.mark.parametrize("words", ["UNSEEN", "UNSEEN `a\n\n```\nUNSEEN\n\n# UNSEEN"])
def test_no_comment_is_published(site, words):
    site.write("posts/a.png", b"png")
    for number, comment in enumerate(COMMENTS):
        short, note = filled(comment, "UNSEEN"), filled(comment, words)
        header = f"---\ntitle: 'One {short}'\ndescription: 'Two {short}'\ntags: ['a {short}']\ndate: 2020-01-01\n---\n"
        site.write(f"posts/p{number}.md", f"{header}Three {note} four {short}.\n\n{note}\n\n![a {short}](a.png)Five.")
    site.ok("--strict", *PUBLIC)
    assert site.holding("UNSEEN") == site.holding("unseen") == []
    for number in range(len(COMMENTS)):
        assert "One Two Three four. Five." in site.text(f"posts/p{number}")


@pytest.mark.parametrize(
    "block",
    [
        "Text.\n[//]: # (UNSEEN (really))",
        "- a ` tick\n- {# UNSEEN #}\n- another ` tick",
        "```{r setup, include=FALSE}\nUNSEEN\n```",
        "```{python}\n#| echo: false\nUNSEEN\n```",
        "```{r, include=F}\nknitr::opts_chunk$set(echo = FALSE)\n```\n\n```{r}\nUNSEEN\n```",
        "::: {.content-hidden}\n::: {.callout-note}\nUNSEEN\n:::\nUNSEEN\n:::",
        "<div hidden>\n\n<div>UNSEEN</div> UNSEEN[^1]\n\n</div>\n\n[^1]: UNSEEN",
        "<p HIDDEN=''>UNSEEN<p>Text.",
        "A <font style='color: red; DISPLAY : none'>UNSEEN</font> <img hidden alt=UNSEEN src=no.png>.",
        '<table><tr style="visibility:hidden"><td>UNSEEN<tr><td>Text</table>',
        "<style>.aside, #b { display: none }</style>\n\n<p class='x aside'>UNSEEN</p><p id=b>UNSEEN</p>",
        "<style>\n@media print{#a{/* UNSEEN */ color: red}}\n</style>\n\n{# UNSEEN #}",
        "<template><p>UNSEEN</p></template><noscript>UNSEEN</noscript><dialog>UNSEEN</dialog>",
        "<span hidden>{% claim false %}UNSEEN{% endclaim %}</span>",
        "{% claim false %}Text <span hidden>UNSEEN</span>{# UNSEEN #}.{% endclaim %}",
    ],
)
def test_no_hidden_block_is_published(site, block):
    site.post(f"{block}\n\nAfter.", front="")
    site.ok(*PUBLIC)
    assert site.holding("UNSEEN") == []
    assert "After." in site.text("posts/post")


def test_code_anchors_and_layout_survive_comments(site):
    site.post(
        "## One {#first}\n\n`{# a #}` {% raw %}{# b #}{% endraw %} <code>{# c #}</code> 5%% $\\text{# c}$\n\n```{r}\n<!-- d --> %% e\n```\n\n"
        "| x |\n|---|\n{# no\nrow #}\n| {{ 1 + 1 }} |\n\nSame\n  {# note #}\nparagraph. {# note #}",
        front="",
    )
    site.ok("--strict")
    assert all(part in site.text("posts/post") for part in ("{# a #} {# b #} {# c #} 5%%", "<!-- d --> %% e"))
    assert all(part in site.html("posts/post") for part in ('id="first"', "<td>2</td>", "<p>Same\nparagraph.</p>"))


@pytest.mark.parametrize("mistake", ["{# open", "Text <!-- open", "{% comment %}", "{{ nosuch }}", "{% include a %}"])
def test_a_mistake_after_a_long_comment_has_its_own_line(site, mistake):
    site.post(f"A {{{{/* one\n\ntwo */}}}} b.\n{{/* three */}}\n{mistake}", front="")
    assert "post.md, line 9: " in site.fails()


def test_removed_markup_is_named_at_each_line(site):
    body = [
        "`<iframe>` and <svg><circle/><text>Label</text></svg>",
        "<iframe src='https://example.org/'></iframe>",
        "<iframe></iframe> <form><input></form>",
        "Press <Enter> <b onclick='x()' style='color: red'>now</b>.",
        "![dot](data:image/png;base64,AAAA)",
        "```{r, echo=FALSE}\nplot(x)\n```",
    ]
    site.post("\n\n".join(body), front="")
    said = [line.replace("content/posts/post.md, ", "") for line in site.ok().err.splitlines()[:-1]]
    assert sorted(line.partition(" is not ")[0] for line in said) == [
        "note: line 11: the attribute 'style' of <b>",
        "warning: line 11: <enter>",
        "warning: line 11: the attribute 'onclick' of <b>",
        "warning: line 13: an address that starts with data:",
        "warning: line 15: this chunk hides its code and",
        "warning: line 5: <svg>",
        "warning: line 7: <iframe>",
        "warning: line 9: <form>",
        "warning: line 9: <iframe>",
    ]
    assert "Label" not in site.text("posts/post")


def test_a_tag_that_takes_the_rest_with_it_says_so(site):
    site.post("Use an <iframe> tag.\n\nAfter.", front="")
    assert "line 5: <iframe> is not published. Nor is the text after it" in site.ok().err


def test_video_and_audio_are_kept_with_their_files(site):
    for name in ("a.mp4", "a.png", "a.mp3"):
        site.write(f"posts/{name}", name)
    site.post("<video poster=a.png onplay=x()><source src='a.mp4'></video>\n\n<audio src=a.mp3></audio>", front="")
    site.ok()
    assert '<video poster="a.png" controls=""><source src="a.mp4"></video>' in site.html("posts/post")
    assert {path.name for path in (site.out / "posts/post").iterdir()} == {"index.html", "a.mp4", "a.png", "a.mp3"}
