"""Runs the models away from the thread that handles keys."""

from __future__ import annotations

import gc
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Protocol

from ime.config.settings import Profile, Settings
from ime.core.candidate import Candidate
from ime.core.errors import ImeError
from ime.core.log import log_internal_error
from ime.core.memory import release_freed_memory
from ime.personal.store import Store
from ime.pipeline.query import Kind
from ime.session.journal import CommittedText
from ime.session.menu import FIRST_PAGES, Request

if TYPE_CHECKING:
    from ime.assistant import Assistant

Post = Callable[[Callable[[], object]], None]
"""Has a function called on the thread that handles keys."""
_PAUSE = 0.015
"""Seconds after an answer before reading ahead, which would otherwise slow the popup's painting."""
_PATIENCE, _PATIENCE_LOADING = 2.0, 10.0
"""Seconds that keys wait for an answer, and for a model to load. IBus itself gives up after 16."""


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
        self._answered: Future[list[Candidate]] = Future()
        """For the newest request."""
        self._prepared: Future[None] | None = None
        self._asked = threading.Event()
        self._forgetting: list[str] = []
        """Words that the store has yet to forget."""
        self._assistants: dict[Profile, Assistant | ImeError] = {}
        """One for each of the user's profiles that has been used. They keep the models loaded."""
        self._loading = threading.RLock()

    def ask(self, request: Request) -> None:
        self._newest, self._answered = request, Future()
        self._asked.set()
        self._predicting.submit(self._answer, request, self._answered)

    def patience(self, request: Request) -> float:
        """How many seconds the answer is worth waiting for."""
        ready = request.profile in self._assistants and self._prepared and self._prepared.done()
        return _PATIENCE if ready else _PATIENCE_LOADING

    def wait_for(self, request: Request) -> list[Candidate] | None:
        """The answer to the newest request, or None if it takes too long."""
        try:
            return self._answered.result(self.patience(request))
        except TimeoutError:
            return None

    def prepare(self, settings: Settings) -> None:
        """Load the current profile's model, even if it failed before, and free unused ones."""

        def load() -> None:
            with self._loading:
                earlier = self._assistants  # held meanwhile, since an edited profile shares a model
                self._assistants = {
                    profile: found
                    for profile, found in earlier.items()
                    if profile in settings.profiles
                    and settings.device == self._device
                    and not isinstance(found, ImeError)
                }
                self._device = settings.device
                self.assistant(settings.current)

        self._prepared = self._predicting.submit(self._guard, load)

    def learn(self, profile: Profile, committed: CommittedText) -> None:
        def learn() -> None:
            picks = committed.picks.values()
            spellings = [(pick.letters, pick.text) for pick in picks if pick.letters]
            assistant, saved = self.assistant(profile), sum(pick.saved for pick in picks)
            if committed.taken_back:
                assistant.unlearn(committed.text, spellings)
            else:
                assistant.learn(committed.text, spellings)
            self._store.keys_saved(-saved if committed.taken_back else saved)

        self.write(learn)

    def forget(self, profile: Profile, word: str) -> None:
        """The word leaves the answers at once, though a large store takes seconds to rewrite."""
        self._forgetting.append(word)
        self.write(lambda: self.assistant(profile).forget(word))
        self.write(partial(self._forgetting.remove, word))

    def write(self, task: Callable[[], object]) -> None:
        self._writing.submit(self._guard, task)

    def close(self) -> None:
        """Returns once all that was learned is saved."""
        self._newest = None
        self._writing.shutdown()
        self._predicting.shutdown()

    def assistant(self, profile: Profile) -> Assistant:
        """Only for the worker's own threads: it waits for the model to load."""
        with self._loading:
            if profile not in self._assistants:
                self._assistants[profile] = self._load(profile)
            found = self._assistants[profile]
        if isinstance(found, ImeError):
            raise found.with_traceback(None)
        return found

    def _answer(self, request: Request, answered: Future[list[Candidate]]) -> None:
        self._asked.clear()
        found: list[Candidate] = []
        unwanted = list(self._forgetting)

        def answer() -> None:
            assistant = self.assistant(request.profile)
            if request is not self._newest:
                return
            if request.caret:
                asked = request.text, request.limit, request.letters
                found.extend(assistant.pipeline.convert_up_to(request.caret, *asked))
            elif request.kind is Kind.CONVERT:
                found.extend(assistant.convert(request.text, request.letters, request.limit))
            elif request.kind is Kind.PREDICT:
                found.extend(assistant.predict(request.text, request.limit))
            else:
                found.extend(assistant.related(request.text, request.limit))

        if request is self._newest:
            self._guard(answer)
            found = [candidate for candidate in found if candidate.label not in unwanted]
            answered.set_result(found)
            self._post(partial(self._listener.answered, request, found))
        if found and request is self._newest and not self._asked.wait(_PAUSE):
            self._guard(partial(self._read_ahead, request, found[0]))

    def _read_ahead(self, request: Request, best: Candidate) -> None:
        """Have the network's states ready for the next key, and the answer after the best word."""
        pipeline = self.assistant(request.profile).pipeline
        pipeline.read_ahead(request.text)
        if request.kind is Kind.PREDICT and request is self._newest:
            pipeline.answer(Kind.PREDICT, best.apply(request.text), 2)

    def _guard(self, task: Callable[[], object]) -> None:
        try:
            task()
        except ImeError as error:
            self._store.warn(str(error))
        except Exception as error:
            log_internal_error(error)
            self._store.warn(f"Something went wrong inside ime ({type(error).__name__}).")

    def _load(self, profile: Profile) -> Assistant | ImeError:
        self._post(partial(self._listener.loading, True))
        try:
            from ime.assistant import Assistant  # here, so that the windows need not wait for it

            assistant = Assistant(
                profile.language,
                script=profile.script,
                model=profile.model or None,
                personal=self._store,
                device=self._device,
                fuzzy=profile.fuzzy,
                shuangpin=profile.shuangpin,
                correct_slips=profile.correct_slips,
                candidates=profile.candidates,
            )
            for kind in (Kind.CONVERT, Kind.PREDICT):  # the first answers set up the runtime
                assistant.pipeline.answer(kind, "", FIRST_PAGES * profile.candidates, letters="a")
            gc.freeze()  # a full collection over all that was imported would hold up a key
            release_freed_memory()
            return assistant
        except ImeError as error:
            self._post(partial(self._listener.failed, profile, str(error)))
            return error
        finally:
            self._post(partial(self._listener.loading, False))
