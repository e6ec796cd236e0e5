"""Front matter is understood or refused, and a draft stays off the site however it is marked."""

import re
from datetime import datetime

import pytest

PUBLIC = ("--base-url", "https://example.org/blog/")


def set_clock(monkeypatch, moment):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(datetime.fromisoformat(moment).timestamp())))


DRAFTS = [
    *(f"---\n{line}\n---" for line in ("draft: yes", 'Draft: "True"', "isDraft: 1", "published: false", "publish: no")),
    *(f"---\n{line}\n---" for line in ("status: Draft", "status: pending", "visibility: private", "hidden: true")),
    *(f"---\n{line}\n---" for line in ("private: on", "headless: true", "_build: {render: never}", "password: abc")),
    *(f"---\n{line}\n---" for line in ("date: 2099-01-01", "publishDate: 2099-01-01", "published: 2099-01-01")),
    "---\ndate: 2020-01-01\nexpiryDate: 2020-02-01\n---",
    "---\ndraft: false\npublished: false\n---",
    "\n \n\u200b---  \ndraft: true\n...",
    "---\nstate: draft\n---",
    "+++\ndraft = true\n+++",
    "+++\n[params]\nauthor = 'A'\ndraft = true\n+++",
    "+++\n[build]\nlist = 'never'\n+++",
    "+++\npublishDate = 2099-01-01T00:00:00Z\n+++",
    '{\n  "title": "T",\n  "draft": true\n}',
    '{"Draft": "yes"}',
]
DRAFT_FILES = ["_drafts/a", "Drafts/deep/b", "c.draft", "_d", "2099-01-01-e", "2099-01-02-f/index", "2099-01-03"]


def test_drafts_are_built_only_on_request(site):
    for number, header in enumerate(DRAFTS):
        site.write(f"posts/p{number}.md", f"{header}\n\nUNSEEN")
    for name in DRAFT_FILES:
        site.write(f"posts/{name}.md", "UNSEEN")
    site.write("pages/about.md", "---\nstatus: draft\n---\nUNSEEN")
    site.ok("--strict", *PUBLIC)
    assert site.holding("UNSEEN") == []
    site.ok("--drafts")
    assert site.text("posts").count("UNSEEN") == len(DRAFTS) + len(DRAFT_FILES)


def test_what_only_resembles_a_draft_is_published(site):
    texts = [
        "---\ndraft: false\npublished: true\nstatus: published\nvisibility: public\nexpiryDate: ''\n---\n",
        "---\npublished: 2020-01-01\npublisher: Acme\ncover: {hidden: true}\nhide: [toc]\n---\n",
        "---\ntitle: T\n---\nDate: 5 November\nTitle: none\n\n",
        "Status: still counting\n\n",
        "Update: the count is over.\n\n---\n\nNote: more.\n\n---\n\n",
        "```yaml\n---\ntitle: T\ndraft: true\n---\n```\n\nOr:\n\n    draft: true\n\n",
        "---\ntitle: T\n---\n<!-- draft: true -->\n\n",
        '{"title": "T", "tags": [2020], "summary": null}\n',
        "---\n\nAfter a rule.\n\n",
    ]
    for number, text in enumerate(texts):
        site.write(f"posts/the-{number}-draft.md", f"{text}SEEN")
    site.write("posts/_index.md", "---\ndraft: true\n---\n")
    site.ok("--strict")
    assert [number for number in range(len(texts)) if "SEEN" not in site.text(f"posts/the-{number}-draft")] == []


def test_a_site_inside_a_folder_of_drafts_is_no_draft(site):
    site.post("Seen.", front="")
    (site.folder / "_drafts").mkdir()
    site.ok("--content", site.content.rename(site.folder / "_drafts/content"))
    assert "Seen." in site.text("posts/post")


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("--\ntitle: T\n---", 1),
        ("\n\n----\ntitle: T\n----", 3),
        ("———\ndraft: true\n———", 1),
        ("—\n\nelection: president-2020\n—", 1),
        ("- - -\ntitle: T\n- - -", 1),
        ("---yaml\ntitle: T\n---", 1),
        ("--- title: T\ndraft: true ---", 1),
        ("--- title: T draft: true ---", 1),
        ("---\ntitle: T", 1),
        ("---\n# A note\ntitle: T", 1),
        ("---\ntitle: T\n--", 1),
        ("  ---\n  title: T\n  ---", 1),
        ("+++\ntitle = 'T'", 1),
        ("++\ntitle = 'T'\n++", 1),
        (';;;\n"title": "T"\n;;;', 1),
        ("Title: T\nAuthor: A", 1),
        ("Status: draft", 1),
        ("~~~\ntitle: T\ndraft: true\n~~~", 1),
        ("title: T\n---", 1),
        ("#+TITLE: T\n#+DRAFT: true", 1),
        ("<!--\n.. title: T\n.. status: draft\n-->", 1),
        ("<!-- A note -->\n---\ntitle: T\n---", 2),
        ("# Heading\n\n---\ndraft: true\n---", 3),
        ("---\ntitle: T\n---\ndraft: true\n---", 4),
        ("---\ntitle: T\n\nSome text.\n\nMore.\n\n---", 4),
        ("---\ntitle: T\ndraft: maybe\n---", 3),
        ("---\ntitle: T\ndraft:\n---", 3),
        ("---\ntitle: T\nStatus: idea\n---", 3),
        ("---\ntitle: T\nstatus: scheduled\n---", 3),
        ("---\ntitle: T\ndarft: true\n---", 3),
        ("---\ntitle: T\n  draft:true\n---", 3),
        ("---\ndraft: true\ntitle: T\ndraft: false\n---", 4),
        ("---\ntitle: T\nexpiryDate: soon\n---", 3),
        ("---\nparams:\n  date: x\nDate: 3/4/2020\n---", 4),
        ("---\ntitle: T\ndescription: [a, b]\n---", 3),
        ("\n+++\ntitle = 'T'\n\ndate = 'soon'\n+++", 5),
        ('{\n  "title": "T",\n  "election": "mayor-2020"\n}', 3),
        ('{\n  "title": "T",\n  "draft": true', 3),
    ],
)
def test_front_matter_that_is_not_understood_is_refused_at_its_line(site, header, line):
    site.write("posts/a.md", f"{header}\n\nText.\n")
    assert f"a.md, line {line}: " in site.fails()


@pytest.mark.parametrize(
    ("fence", "mistake"),
    [
        *(("---", line) for line in ("title: Ohio: a recap", 'title: "Ohio', 'title: "Ohio" again', "title: 'It's'")),
        *(("---", line) for line in ("title: {{ 1 + 1 }} polls", "title: {{ 2 }}", "title: @me", "title: *New* map")),
        *(("---", line) for line in ("title = Ohio", "title:Ohio", "tags: [a, b", r'title: "C:\polls"')),
        *(("+++", line) for line in ("title = Ohio", 'title: "Ohio"', "toc = True", "tags = [a, b]", 'title = "Ohio')),
        *(("{", line) for line in ('"title": Ohio,', "'title': 'Ohio',", '"toc": True,', 'title: "Ohio",')),
    ],
)
def test_the_fix_for_a_mistake_works_when_followed(site, fence, mistake):
    lines = {
        "---": ["", "---", "kind: note", mistake, "", 'slug: "b"', "---"],
        "+++": ["", "+++", 'kind = "note"', mistake, "", 'slug = "b"', "+++"],
        "{": ["", "{", '"kind": "note",', mistake, "", '"slug": "b"', "}"],
    }[fence]
    site.write("posts/a.md", "\n".join(lines))
    lines[3] = re.search(r"a\.md, line 4: the front matter is not valid \w+\. [^:]+: (.*)", site.fails())[1]
    site.write("posts/a.md", "\n".join(lines))
    site.ok()
    assert "note" in site.text("posts/b")


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("---\ntitle: T\n  draft: true\n---", "line 3: the front matter is not valid YAML. Remove the spaces"),
        ("---\ntags:\n\t- a\n---", "line 3: the front matter is not valid YAML. Use spaces"),
        ('{\n"title": "T"\n"toc": true\n}', "line 2: the front matter is not valid JSON. Add a comma"),
        ('{\n"title": "T",\n}', "line 2: the front matter is not valid JSON. Remove the comma"),
    ],
)
def test_a_slip_of_layout_gets_its_own_fix(site, header, message):
    site.write("posts/a.md", header)
    assert message in site.fails()


def test_a_rebuild_follows_the_clock_in_eastern_summer_time(site, monkeypatch):
    site.write("posts/a.md", "---\ntitle: T\ndate: 2028-07-04 09:00\nexpiryDate: 2028-12-01\n---\nTimed.")
    site.write("posts/b.md", "See [it](a.md).")
    for moment, said in [
        ("2028-07-04T12:59Z", "a.md, line 3: the post is left out, because it is not due until 2028-07-04 09:00 EDT"),
        ("2028-07-04T13:00Z", ""),
        ("2028-12-01T04:59Z", ""),
        ("2028-12-01T05:00Z", "a.md, line 4: the post is left out, because it expired on 2028-12-01 00:00 EST"),
    ]:
        set_clock(monkeypatch, moment)
        assert said in site.ok("--strict", *PUBLIC).err
        assert bool(site.holding("Timed.")) == ('href="../a/"' in site.html("posts/b")) == (not said)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "today")
    assert "SOURCE_DATE_EPOCH is 'today'" in site.fails()


def test_a_drafts_folder_goes_with_it(site):
    site.write("posts/soon/index.md", "---\ndraft: true\n---\n![](map.png) [notes](notes.md)")
    site.write("posts/series/_index.md", "---\nheadless: true\ncascade:\n  draft: true\n---\n")
    for name in ("soon/map.png", "soon/notes.md", "series/one.md"):
        site.write(f"posts/{name}", "UNSEEN")
    site.ok()
    assert site.holding("UNSEEN") == []
    site.ok("--drafts")
    assert "posts/soon/map.png" in site.holding("UNSEEN")


@pytest.mark.parametrize(
    ("use", "name", "message"),
    [
        ('{{ table("%s") }}', "site.toml", "is not a table"),
        ('{{ table("%s") }}', "fit.py", "is not a table"),
        ('{{ table("%s") }}', "alias.csv", "is not a table"),
        ('{{ chart("bar.json", "T", data="%s") }}', "soon/index.md", "belongs to a draft"),
        ('{{ table("%s") }}', "soon/rows.csv", "belongs to a draft"),
        ('{{ table("%s") }}', ".old/rows.csv", "is a hidden or leftover file"),
        ("![](%s)", "_drafts/map.png", "belongs to a draft"),
        ("[a](%s)", "soon/rows.csv", "belongs to a draft"),
        ("[a](%s)", "fit.py", "is a script"),
        ("[a](%s)", "../site.toml", "is a file of settings"),
        ("[a](%s)", ".env", "is a hidden or leftover file"),
        ("<video src='%s'></video>", "post.md~", "is a hidden or leftover file"),
    ],
)
def test_a_post_cannot_publish_a_private_file(site, use, name, message):
    for other in ("fit.py", "soon/rows.csv", ".old/rows.csv", "_drafts/map.png", ".env", "post.md~"):
        site.write(f"posts/{other}", "a,b\n1,2\n")
    site.write("posts/soon/index.md", "---\ndraft: true\n---\n")
    site.write("posts/bar.json", '{"mark": "bar"}')
    (site.content / "posts/alias.csv").symlink_to("fit.py")
    site.post(use % name, front="")
    assert f"post.md, line 5: '{name}' {message}" in site.fails()


def test_leftovers_are_ignored(site):
    names = ["a.md~", "#a.md#", "a.md.swp", "a.md.bak", "desktop.ini", "Thumbs.db", "~$a.md", "__MACOSX/a.md"]
    for folder in ("posts", "pages", "templates", "static"):
        for name in names:
            site.write(f"{folder}/{name}", "UNSEEN {%")
        (site.content / folder / ".#a.md").symlink_to("nobody@nowhere")
    site.write("static/.well-known/security.txt", "Contact")
    site.ok("--strict")
    assert site.holding("UNSEEN") == []
    assert (site.out / ".well-known/security.txt").is_file()
