"""The last build's steps. One is run again only if something that it read has changed."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from site_src.build.memory import give_back_memory
from site_src.build.workers import Workers
from site_src.cache.dependencies import Answers
from site_src.posts.context import Project
from site_src.posts.library import PostIndex
from site_src.project.digests import digest
from site_src.project.report import Message

type Step[R] = Callable[[Project, Any], R]  # a function of the project and one job, whose result can be pickled
LARGE_SECONDS = 0.15  # a quicker step has used little memory


class Entry(NamedTuple):
    result: Any
    answers: Answers
    messages: list[Message]
    cached: set[str]  # the keys that it used, which are kept for when it next runs


class StepRunner:
    def __init__(self, project: Project, workers: Workers[Project]) -> None:
        self._project, self._crew = project, workers
        self._key = digest("steps", project.setting)
        self._last: dict[tuple[str, Any], Entry] = project.workspace.cache.get(self._key) or {}
        self._now: dict[tuple[str, Any], Entry] = {}
        self._changed = False

    def run[R](self, doing: str, step: Step[R], jobs: Sequence[Any]) -> list[R]:
        project, name = self._project, step.__qualname__
        for job in jobs:
            if (entry := self._last.get((name, job))) and project.workspace.dependencies.still(entry.answers):
                self._now[name, job] = entry
        stale = [job for job in jobs if (name, job) not in self._now]
        brief = partial(_brief, project.setting, project.library.index)
        for job, entry in zip(stale, self._crew.map(doing, partial(_entry, step), stale, brief), strict=True):
            self._now[name, job], self._changed = entry, True

        entries = [self._now[name, job] for job in jobs]
        for entry in entries:
            project.workspace.report.tell(*entry.messages)
            project.workspace.cache.used |= entry.cached
        return [entry.result for entry in entries]

    def __enter__(self) -> StepRunner:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """A failed build keeps the steps that it did not reach."""
        entries = self._last | self._now if failure else self._now
        if self._changed or len(entries) != len(self._last):
            self._project.workspace.cache.put(self._key, entries, compress=False)


def _entry(step: Step[Any], project: Project, job: Any) -> Entry:
    workspace, started = project.workspace, time.process_time()
    project.forget()
    used, workspace.cache.used = workspace.cache.used, set()
    try:
        with workspace.dependencies.noting() as answers, workspace.report.holding() as messages:
            return Entry(step(project, job), answers, messages, workspace.cache.used)
    finally:
        used |= workspace.cache.used
        workspace.cache.used = used
        if time.process_time() - started > LARGE_SECONDS:
            project.forget()
            give_back_memory()


def _brief(setting: str, index: PostIndex, project: Project) -> None:
    if project.setting != setting:
        raise ValueError("a file was saved since the build began, so this worker cannot be used")
    project.library.index = index
