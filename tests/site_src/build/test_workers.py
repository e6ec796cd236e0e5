"""Helpers change how soon the work is done, and nothing else."""

import os
import time
from pathlib import Path

import pytest

from site_src.build import workers as parallel
from site_src.build.workers import Workers
from site_src.project import progress

HELPED = """
import os, pathlib, time

def work(state, job):
    '''The main process waits for a helper to take a job, so the test needs no luck.'''
    taken = pathlib.Path("taken")
    if state != "main":
        taken.touch()
        if job == "die":
            os._exit(1)
    while not taken.exists():
        time.sleep(0.01)
    if isinstance(job, Exception):
        raise job
    return job, os.getpid()
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("helped.py").write_text(HELPED)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("HINDSIGHT_CORES", "2")
    monkeypatch.setattr(parallel, "WORTH_STARTING", 0)
    return __import__("helped").work


def test_results_come_in_order_from_both_processes(work):
    with Workers("main", str) as crew:
        jobs, processes = zip(*crew.map("working", work, range(9)), strict=True)
    assert jobs == tuple(range(9))
    assert len(set(processes)) == 2


def test_the_jobs_of_a_helper_that_dies_are_done_anyway(work):
    with Workers("main", str) as crew:
        assert crew.map("working", work, [0, "die", 2]) == [(job, os.getpid()) for job in (0, "die", 2)]


def test_the_first_failure_is_the_one_raised(work):
    with Workers("main", str) as crew, pytest.raises(KeyError):
        crew.map("working", work, [0, KeyError(), ValueError()])


def test_only_slow_work_shows_progress(monkeypatch):
    said = []
    monkeypatch.setattr(progress, "say", said.append)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 1000)
    with progress.progress("quick"):
        pass
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with progress.progress("slow", 5, lambda: 2):
        while not said:
            time.sleep(0.01)
    assert said == ["slow... 2 of 5"]


def test_a_bad_number_of_cores_is_named(site, monkeypatch):
    monkeypatch.setenv("HINDSIGHT_CORES", "many")
    assert "HINDSIGHT_CORES is 'many'" in site.fails()
