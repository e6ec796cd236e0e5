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
