"""A text box and a model that are small enough to reason about."""

from ime.config.settings import Settings
from ime.core.candidate import Candidate
from ime.core.keys import Key
from ime.pipeline.query import Kind
from ime.session.session import Session
from ime.session.source import Access, Context

CONVERSIONS = {
    "ni": list("你尼泥拟逆倪妮腻匿霓溺旎昵坭铌鲵伲怩睨猊"),
    "hao": ["好", "号"],
    "nihao": ["你好", "你hao"],
    "xi'an": ["西安"],
    "ni'": ["你"],
    "jintiantianqihenhao": ["今天天气很好"],
    "jinnian": ["今年"],
    "hai": ["है ", "हैं "],
    "hain": ["हैं "],
    "main": ["मैं ", "में "],
}


class Host:
    """A session with a model that answers only when told to. A `stuck` one is never waited for."""

    def __init__(self, profile="简体中文", probability=0.1):
        self.probability, self.refusals = probability, 0
        self.lessons, self.forgotten, self.deadlines, self.after_a_pause = [], [], [], []
        self.request, self.stuck = None, False
        self.session = Session(self, Settings(profile=profile))

    def catch_up(self):
        while self.answer():
            pass

    def answer(self):
        request, self.request = self.request, None
        if request:
            self.session.answer(request, self._candidates(request)[: request.limit])
        return request

    def _candidates(self, request):
        if request.kind is Kind.CONVERT:
            letters = request.letters[: request.caret]
            found = CONVERSIONS.get(letters, [])
            whole = [Candidate(t, len(letters), 0.5, 3 * t.endswith("hao")) for t in found]
            return [candidate.leaving(request.letters[len(letters) :]) for candidate in whole]
        if request.kind is Kind.RELATED:
            return [Candidate("मन्दिर", len(request.text.split()[-1]), 0.5)] if request.text else []
        if request.profile.language == "hi":
            return [Candidate("भारत ", 0, 0.5), Candidate("है ", 0, 0.2)]
        return [
            Candidate(word, 0, self.probability)
            for word in "的是在了我有和"
            if word not in self.forgotten
        ]

    def ask(self, request):
        self.request = request

    def wait_for(self, request):
        return None if self.stuck else self._candidates(request)[: request.limit]

    def when_overdue(self, request, task):
        self.deadlines.append(task)

    def later(self, seconds, task):
        self.after_a_pause.append(task)

    def pause(self):
        while self.after_a_pause:
            self.after_a_pause.pop(0)()

    def learn(self, profile, lesson):
        self.lessons.append(lesson)

    def forget(self, profile, word):
        self.forgotten.append(word)

    def select(self, profile):
        self.session.configure(Settings(profile=profile.name))

    def pick_refused(self):
        self.refusals += 1

    def state_changed(self):
        pass


def key_named(name):
    if len(name) == 1 and name.isupper():
        return Key(name, frozenset(["Shift"]))
    return Key(name) if len(name) == 1 or name == "Shift" else Key.parse(name)


class Typist(Host):
    """The text source too. Unless the model is `slow`, it answers after each key."""

    composes = True

    def __init__(
        self, profile="简体中文", slow=False, access=Access.LEARN, multiline=True, probability=0.1
    ):
        super().__init__(profile, probability)
        self.slow, self.access, self.multiline = slow, access, multiline
        self.text, self.passed = "", []
        self.report()

    @property
    def shown(self):
        """The text, then any composition in brackets."""
        letters = self.session.view.letters
        return self.text + f"[{letters}]" * bool(letters)

    def press(self, *names):
        for key in map(key_named, names):
            if self.session.source is not self:
                self.report()
            if not self.session.key(self, key) and not key.is_modifier:
                self.replay(key)
            self.session.key(self, Key(key.name, key.modifiers, released=True))
            if not self.slow:
                self.catch_up()

    def write(self, text):
        """As another keyboard would, a character at a time."""
        for character in text:
            self.text += character
            self.report(character)

    def report(self, typed="", edited=False):
        self.session.observe(
            self,
            Context(
                self.text, "", edited or bool(typed), typed, self.access, False, self.multiline
            ),
        )

    def apply(self, edit, before):
        if not self.text.endswith(before):
            return False
        self.text = edit.apply(self.text)
        self.report(edit.text, edited=True)
        return True

    def show(self, view):
        assert view == self.session.view

    def replay(self, key):
        if key.character:
            self.text += key.character
            self.report(key.character)
        else:
            self.passed.append(key.chord)
            if key.chord == "Backspace":
                self.text = self.text[:-1]
                self.report(edited=True)
