import pytest


@pytest.fixture
def blog(site):
    """Twelve posts, and a cache that no other test shares."""
    (site.folder / ".hindsight-cache").unlink()
    for number in range(12):
        site.post(f"Post {number}, {{{{ {number} * 2 }}}}.", f"p{number}", front="")
    return site
