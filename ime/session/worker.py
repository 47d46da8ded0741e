"""Runs the models away from the thread that handles keys."""

from __future__ import annotations

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Protocol

import ime
from ime.config.settings import Profile
from ime.core.candidate import Candidate
from ime.core.errors import ImeError
from ime.personal.store import Store
from ime.session.journal import Lesson
from ime.session.session import Request

if TYPE_CHECKING:
    from ime.assistant import Assistant

Post = Callable[[Callable[[], object]], None]
"""Has a function called on the thread that handles keys."""
_KEPT = 3


class Listener(Protocol):
    def answered(self, request: Request, candidates: list[Candidate]) -> None: ...

    def loading(self, under_way: bool) -> None: ...

    def failed(self, profile: Profile, message: str) -> None: ...


class Worker:
    """One thread predicts, and takes only the newest request. Another writes to the store."""

    def __init__(self, listener: Listener, post: Post, store: Store, device: str) -> None:
        self._listener, self._post, self._store, self._device = listener, post, store, device
        self._predicting = ThreadPoolExecutor(1, "predict")
        self._writing = ThreadPoolExecutor(1, "learn")
        self._newest: Request | None = None
        self._assistants: OrderedDict[Profile, Assistant | ImeError] = OrderedDict()
        self._loading = threading.Lock()

    def ask(self, request: Request) -> None:
        self._newest = request
        self._predicting.submit(self._answer, request)

    def prepare(self, profile: Profile, device: str) -> None:
        """Load a profile's model ahead of need, trying again if it failed before."""

        def load() -> None:
            with self._loading:
                kept = {p: a for p, a in self._assistants.items() if not isinstance(a, ImeError)}
                self._assistants = OrderedDict(kept if device == self._device else {})
                self._device = device
            self.assistant(profile)

        self._predicting.submit(self._guard, load)

    def learn(self, profile: Profile, lesson: Lesson) -> None:
        def learn() -> None:
            spellings = [
                (pick.letters, pick.text) for pick in lesson.picks.values() if pick.letters
            ]
            self.assistant(profile).learn(lesson.text, spellings)
            self._store.keys_saved(sum(pick.saved for pick in lesson.picks.values()))

        self.write(learn)

    def forget(self, profile: Profile, word: str) -> None:
        """On the predicting thread, so that the very next answer is without the word."""
        self._predicting.submit(self._guard, lambda: self.assistant(profile).forget(word))

    def write(self, task: Callable[[], object]) -> None:
        self._writing.submit(self._guard, task)

    def close(self) -> None:
        """Returns once all that was learned is saved."""
        self._newest = None
        self._writing.shutdown()
        self._predicting.shutdown()

    def _answer(self, request: Request) -> None:
        found: list[Candidate] = []

        def answer() -> None:
            assistant = self.assistant(request.profile)
            if request is not self._newest:
                return
            if request.kind == "convert":
                found.extend(assistant.convert(request.text, request.letters, request.limit))
            else:
                ask = assistant.predict if request.kind == "predict" else assistant.related
                found.extend(ask(request.text, request.limit))

        if request is self._newest:
            self._guard(answer)
            self._post(partial(self._listener.answered, request, found))

    def _guard(self, task: Callable[[], object]) -> None:
        try:
            task()
        except ImeError as error:
            self._store.warn(str(error))
        except Exception as error:  # its message could hold typed text
            self._store.warn(f"Something went wrong inside ime ({type(error).__name__}).")

    def assistant(self, profile: Profile) -> Assistant:
        """Only for the worker's own threads: it waits for the model to load."""
        with self._loading:
            if profile not in self._assistants:
                self._assistants[profile] = self._load(profile)
            self._assistants.move_to_end(profile)
            if len(self._assistants) > _KEPT:
                self._assistants.popitem(last=False)
            found = self._assistants[profile]
        if isinstance(found, ImeError):
            raise found.with_traceback(None)
        return found

    def _load(self, profile: Profile) -> Assistant | ImeError:
        self._post(partial(self._listener.loading, True))
        try:
            assistant = ime.Assistant(
                profile.language,
                script=profile.script,
                model=profile.model or None,
                personal=self._store,
                device=self._device,
                fuzzy=profile.fuzzy,
            )
            assistant.suggest("a")  # the first call is the slowest
            gc.freeze()  # a full collection over torch's objects would hold up a key
            return assistant
        except ImeError as error:
            self._post(partial(self._listener.failed, profile, str(error)))
            return error
        finally:
            self._post(partial(self._listener.loading, False))
