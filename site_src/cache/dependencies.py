"""What a step of a build reads that can change between builds, noted as it is read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

Question = tuple[Any, ...]  # a dependency's name, then its arguments
Answers = dict[Question, Any]


class Dependencies:
    def __init__(self) -> None:
        self._sources: dict[str, Callable[..., Any]] = {}
        self._known: Answers = {}
        self._noted: Answers = {}

    def watch[F: Callable[..., Any]](self, name: str, source: F) -> F:
        """`source`, asked once a build and noted on every call. Equal answers must make equal pages."""
        self._sources[name] = source

        def ask(*arguments: Any) -> Any:
            question = (name, *arguments)
            self._noted[question] = answer = self._answer(question)
            return answer

        return cast(F, ask)

    def note(self, answers: Answers) -> None:
        """Count what another piece of work read as read here too."""
        self._noted.update(answers)

    def _answer(self, question: Question) -> Any:
        if question not in self._known:
            with self.noting():  # what the answer rests on does not matter while it stays the same
                self._known[question] = self._sources[question[0]](*question[1:])
        return self._known[question]

    @contextmanager
    def noting(self) -> Iterator[Answers]:
        outer, self._noted = self._noted, {}
        try:
            yield self._noted
        finally:
            self._noted = outer

    def still(self, answers: Answers) -> bool:
        """In the order asked, since a later question may make sense only after the earlier answers."""
        return all(self._answer(question) == answer for question, answer in answers.items())
