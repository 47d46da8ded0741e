"""What the user can choose. Each value checks itself, wherever it came from."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from ime.core import limits
from ime.core.commands import GLOBAL, Command
from ime.core.keys import Key
from ime.languages import table
from ime.languages.language import Language
from ime.languages.spelling import NO_SHUANGPIN, Spelling
from ime.pipeline import eagerness

INTERFACES = {"en": "English", "zh": "中文", "hi": "हिन्दी"}
"""The translations of the interface, each under its own name."""
FONT_SIZES = range(8, 49)
PAGE_SIZES = range(1, 10)
PAGING_KEYS = ("-=", ",.", "[]")
"""Each pair turns to the previous and the next page."""
PUNCTUATION = ("full", "half")


class WrongSetting(ValueError):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}")
        self.name = name


def _among(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise WrongSetting(name, f"must be one of {', '.join(map(_quoted, choices))}")


def _quoted(choice: str) -> str:
    return choice if choice[0].isalpha() else f'"{choice}"'


def _within(name: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise WrongSetting(name, f"must be from {allowed[0]} to {allowed[-1]}")


@dataclass(frozen=True)
class Profile:
    name: str = ""
    language: str = table.DEFAULT.code
    script: str = "simplified"
    candidates: int = limits.PAGE
    eagerness: str = "normal"
    latin_input: bool = True
    fuzzy: tuple[str, ...] = ()
    model: str = ""
    shuangpin: str = NO_SHUANGPIN
    correct_slips: bool = True
    punctuation: str = "full"
    native_digits: bool = False

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise WrongSetting("name", "must not be empty")
        _among("language", self.language, table.LANGUAGES)
        _among("script", self.script, limits.SCRIPTS)
        _within("candidates", self.candidates, PAGE_SIZES)
        _among("eagerness", self.eagerness, eagerness.LEVELS)
        for pair in self.fuzzy:
            _among("fuzzy", pair, table.FUZZY_PAIRS)
        _among("shuangpin", self.shuangpin, table.SHUANGPIN)
        _among("punctuation", self.punctuation, PUNCTUATION)

    @property
    def spelling(self) -> Spelling:
        return Spelling(self.script, frozenset(self.fuzzy), self.shuangpin, self.correct_slips)

    @property
    def converts_marks(self) -> bool:
        return self.punctuation == "full" or not self.typed_language.is_pinyin

    @property
    def typed_language(self) -> Language:
        return table.LANGUAGES[self.language]


def preset_profiles() -> tuple[Profile, ...]:
    return tuple(
        Profile(preset.name, language.code, preset.script, eagerness=preset.eagerness)
        for language in table.LANGUAGES.values()
        for preset in language.presets
    )


@dataclass(frozen=True)
class Keys:
    accept: str = "Tab"
    next: str = "Alt+Down"
    previous: str = "Alt+Up"
    next_page: str = "Alt+="
    previous_page: str = "Alt+-"
    close: str = "Esc"
    forget: str = "Alt+Del"
    related: str = "Ctrl+Alt+R"
    switch: str = "Ctrl+Alt+Space"
    pause: str = "Ctrl+Alt+P"

    def __post_init__(self) -> None:
        taken = set()
        for name, chord in vars(self).items():
            try:
                key = Key.parse(chord)
            except ValueError as error:
                raise WrongSetting(name, f"is wrong: {error}") from None
            if key.character or key.chord in ("Return", "Backspace"):
                raise WrongSetting(name, f"cannot be {chord}, which is needed for typing")
            if name in GLOBAL and not key.modifiers - {"Shift"} and not key.name.startswith("F"):
                raise WrongSetting(
                    name, "works in every application, so it needs Ctrl, Alt or Meta"
                )
            if key.chord in taken:
                raise WrongSetting(name, f"cannot be {chord}, which already does something else")
            taken.add(key.chord)

    def commands(self) -> dict[str, Command]:
        """What each chord does."""
        return {Key.parse(chord).chord: Command(name) for name, chord in vars(self).items()}


@dataclass(frozen=True)
class Settings:
    profile: str = table.DEFAULT.presets[0].name
    follow_script: bool = True
    watch_applications: bool = True
    watch_clipboard: bool = False
    private: bool = False
    excluded: tuple[str, ...] = ()
    font_size: int = 14
    vertical_list: bool = False
    paging_keys: tuple[str, ...] = PAGING_KEYS[:1]
    interface: str = "auto"
    device: str = "auto"
    start_at_login: bool = False
    welcomed: bool = False
    keys: Keys = field(default_factory=Keys)
    profiles: tuple[Profile, ...] = preset_profiles()

    def __post_init__(self) -> None:
        _within("font_size", self.font_size, FONT_SIZES)
        for pair in self.paging_keys:
            _among("paging_keys", pair, PAGING_KEYS)
        _among("interface", self.interface, ["auto", *INTERFACES])
        _among("device", self.device, limits.DEVICES)
        names = [profile.name for profile in self.profiles]
        if not names or len(set(names)) < len(names):
            raise WrongSetting("profiles", "must be at least one, each with a name of its own")

    @property
    def current(self) -> Profile:
        return next((p for p in self.profiles if p.name == self.profile), self.profiles[0])

    def profile_for(self, language: Language, script: str | None = None) -> Profile | None:
        """The current profile if it suits, or else the first that does."""
        suiting = (
            profile
            for profile in (self.current, *self.profiles)
            if profile.typed_language is language
            and (script is None or profile.script in (script, "auto"))
        )
        return next(suiting, None)

    def profile_with_related_words(self) -> Profile | None:
        profiles = self.current, *self.profiles
        return next((p for p in profiles if p.typed_language.has_related_words), None)
