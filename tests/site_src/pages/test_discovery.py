"""The feed, the sitemap and the cards."""

import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from support import FORMAT_1

BASE = "https://example.org/forecast/"


def test_the_feed_sitemap_and_card_have_whole_addresses(site):
    site.tiny().write("posts/trend.png", b"png")
    site.post("Earlier.", "week-1", "")
    site.write("posts/draft.md", "---\ndraft: true\n---\nSecret.")
    body = '[earlier](../week-1/) ![](trend.png) [d](draft.md) A\x0c[^1]\n\n{{ figure("map") }}\n\n[^1]: Note.'
    site.write("posts/two.md", f'---\ntitle: "<b> & co"\ndate: 2028-11-12\nelection: president-2028\n---\n{body}')
    site.ok("--base-url", BASE)
    newest = ElementTree.parse(site.out / "feed.xml").find("{*}entry")
    assert (newest.findtext("{*}title"), newest.findtext("{*}updated")) == ("<b> & co", "2028-11-12T00:00:00-05:00")
    addresses = re.findall(r'(?:href|src)="([^"]*)"', newest.findtext("{*}content"))
    assert addresses[:3] == [f"{BASE}posts/week-1/", f"{BASE}posts/two/trend.png", f"{BASE}posts/two/#fn1"]
    assert all(address.startswith(BASE) for address in addresses)
    listed = {entry.text for entry in ElementTree.parse(site.out / "sitemap.xml").iterfind("{*}url/{*}loc")}
    assert listed == {BASE + name.removesuffix("index.html") for name in site.snapshot() if name.endswith("index.html")}
    assert f'content="{BASE}president/2028/card.png"' in site.html("posts/two")
    assert (site.out / "president/2028/card.png").read_bytes().startswith(b"\x89PNG")


def test_the_feed_says_when_each_post_and_the_whole_last_changed(site):
    def times(*paths):
        site.ok("--base-url", BASE)
        feed = ElementTree.parse(site.out / "feed.xml")
        return [found.text for path in paths for found in feed.iterfind(path)]

    site.write("posts/undated.md", "Some day.")
    assert times("{*}updated", "{*}entry") == ["1970-01-01T00:00:00+00:00"]
    site.settings("president-2028").write("forecasts/a.json", FORMAT_1.read_bytes())
    assert times("{*}updated") == ["2026-08-21T00:00:00-04:00"]
    site.write("posts/summer.md", "---\ndate: 2026-07-04 21:00\nelection: president-2028\n---\nAhead.")
    site.write("posts/winter.md", "---\ndate: 2026-12-01\n---\nLater.")
    published = ["2026-12-01T00:00:00-05:00", "2026-07-04T21:00:00-04:00"]
    assert times("{*}entry/{*}published") == times("{*}entry/{*}updated") == published
    site.write("results/president-2028.csv", "race,dem,rep,reporting,as_of\nPA,2000000,2100000,60,2028-11-08\n")
    counted = "2028-11-08T00:00:00-05:00"
    assert times("{*}updated", "{*}entry/{*}updated") == [counted, published[0], counted]


@pytest.mark.parametrize("has_forecast", [False, True])
def test_every_page_has_the_open_graph_tags(site, has_forecast):
    (site.tiny() if has_forecast else site).post('A "close" <b>race</b> & more.', front="")
    site.ok("--base-url", BASE)
    pages = {}
    for name in (name for name in site.snapshot() if name.endswith("index.html")):
        url = name.removesuffix("index.html")
        found = BeautifulSoup(site.html(url), "html.parser").select("meta[property]")
        tags = pages[url] = {tag["property"]: tag["content"] for tag in found}
        assert (tags["og:url"], tags["og:type"]) == (BASE + url, "article" if url == "posts/post/" else "website")
        assert tags["og:title"] and tags["og:image:alt"]
        assert (site.out / tags["og:image"].removeprefix(BASE)).read_bytes().startswith(b"\x89PNG")
    assert pages["posts/post/"]["og:description"].endswith("race & more.")
