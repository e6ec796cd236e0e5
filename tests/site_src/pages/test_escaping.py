def test_names_stay_text_in_pages_charts_and_downloads(site):
    names = ["<script>alert(1)</script>", "=1+1", "{{ 7 * 7 }}"]
    site.write("site.toml", "title = '<script>x'\nelections = ['president-2020']\ndraws = 2000\ncompare = []")
    site.write(
        "polls/president-2020.csv",
        "race,pollster,end_date,dem,rep\n" + "".join(f"WY,{name},2020-11-01,30,65\n" for name in names),
    )
    site.write(
        "results/president-2020.csv", f"race,candidate,votes\nWY,Biden,73491\nWY,Trump,193559\nWY,{names[0]},9\n"
    )
    site.post(
        '{{ figure("race-polls", race="WY") }} {{ figure("map", title="<script>y") }}',
        front="election: president-2020\n",
    )
    site.ok()
    assert not [name for name, data in site.snapshot().items() if name.endswith(".html") and b"<script>" in data]
    for page in ("president/2020/wy", "posts/post"):
        assert all(name in site.text(page) for name in names)
    assert ",'=1+1," in (site.out / "president/2020/poll-weights.csv").read_text(encoding="utf-8")
