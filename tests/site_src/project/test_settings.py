import pytest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 'T'\n\nmirors = []", "line 3: 'mirors' is not a setting. Did you mean 'mirrors'?"),
        ("title = 'T'\nelections = ['president-2021']", "line 2: 'president-2021' is not an election"),
        ("title = 'T'\ndraws = 5", "line 2: 'draws' cannot be 5"),
        ("\ntitle = My site", "line 2: this is not valid TOML"),
        ("seed = 3", "'title' is missing"),
        (
            "title = 'T'\n[[scenarios]]\nname = 'a'\nelection = 'president-2020'\nswing = {Ohoi = 1}",
            "line 2: 'Ohoi' is not a race",
        ),
    ],
)
def test_a_bad_setting_is_located(site, text, message):
    site.write("site.toml", text)
    assert message in site.fails("build")
