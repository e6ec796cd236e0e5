import pytest


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            "test: regress\n    on: aproval\n    expect: positive",
            "line 9: 'aproval' cannot be used here. Did you mean 'approval'",
        ),
        ("test: regress\n    on: approval", "line 6: a 'regress' test needs 'expect'"),
        (
            "test: models\n    model: forrest\n    beats: forest",
            "line 6: 'forrest' is not a model. Did you mean 'forest'",
        ),
    ],
)
def test_a_mistake_in_a_hypothesis(made_up_site, keys, message):
    made_up_site.post("", front=f"kind: hypothesis\ntests:\n  - id: A\n    claim: X\n    {keys}\n")
    assert message in made_up_site.fails()
