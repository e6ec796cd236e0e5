import pytest


@pytest.fixture
def blog(site):
    """Twelve posts, and a cache that no other test shares."""
    (site.folder / ".hindsight-cache").unlink()
    for number in range(12):
        site.post(f"Post {number}, {{{{ {number} * 2 }}}}.", f"p{number}", front="")
    return site


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("shipped", "made_up_pages")]
)
def edition(request):
    return request.param


@pytest.fixture
def built(request, edition):
    """The folder of each whole site in turn."""
    return request.getfixturevalue(edition)
