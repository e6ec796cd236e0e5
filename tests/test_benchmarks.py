"""The benchmark's content builds, and its figures measure the command."""

import sys

from benchmarks import content
from benchmarks.generators import OURS
from benchmarks.measure import measure
from forecast.elections import president


def test_the_generated_content_builds(site):
    OURS.lay_out(site.folder, 2, charts=True)
    site.write("polls/president-2020.csv", content.polls(president(2020), 200))
    site.ok("--strict")
    assert site.html("posts/post-1").count("<svg") == 2
    assert "warning" not in site.ok("forecast", "president-2020").err


def test_a_childs_memory_is_counted(tmp_path):
    child = "import subprocess, sys; subprocess.run([sys.executable, '-c', 'b\"x\" * 300_000_000'])"
    assert measure([sys.executable, "-c", child], tmp_path).megabytes > 300
