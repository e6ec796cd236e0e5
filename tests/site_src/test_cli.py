import pytest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["forecast", "presdent-2020"], "Did you mean 'president-2020'"),
        (["forecast", "president-2020", "--model", "hindsite"], "Did you mean 'hindsight'"),
        (["forecast", "president-2020", "--as-of", "2020-12-01"], "from 2016-12-23 to 2020-11-03"),
        (["forecast", "president-2024"], "`fetch`"),
        (["backtest", "--office", "mayor"], "Choose from: president, senate, house"),
        (["score", "president-2020", "--results", "absent.csv"], "absent.csv: No such file"),
        (["--content", "absent", "build"], "site.toml: not found"),
        (["build", "--base-url", "example.org"], "not a base URL"),
    ],
)
def test_a_mistake_gets_a_message(site, arguments, message):
    assert message in site.fails(*arguments)
