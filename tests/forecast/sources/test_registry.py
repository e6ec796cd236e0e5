from forecast.sources.registry import registry


def test_every_source_is_pinned():
    for source in registry().values():
        assert len(source.commit) == 40
        assert len(source.sha256) == 64 or all(source.layout)
