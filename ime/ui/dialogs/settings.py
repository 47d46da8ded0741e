"""One dialog over the settings file. Each change applies at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QListWidget,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ime.config.settings import (
    FONT_SIZES,
    INTERFACES,
    PAGE_SIZES,
    PAGING_KEYS,
    Profile,
    Settings,
    WrongSetting,
)
from ime.languages.spelling import NO_SHUANGPIN
from ime.languages.table import FUZZY_PAIRS, LANGUAGES, SHUANGPIN
from ime.session.session import Session
from ime.ui import messages
from ime.ui.dialogs.form import Form
from ime.ui.dialogs.phrases import PhrasesPage
from ime.ui.i18n import tr


class SettingsDialog(QDialog):
    edited = Signal(dict)
    """The settings to change, by name. Answer with `show_settings`."""

    def __init__(self, settings: Settings, session: Session) -> None:
        super().__init__()
        self._settings = settings
        self.setWindowTitle(tr("Settings"))
        self.general, self.profile, self.keys = self._general(), self._profile(), self._keys()
        self.tabs = messages.named(QTabWidget(), tr("Settings"))
        self.tabs.addTab(self.general, tr("General"))
        self.tabs.addTab(self._profiles(), tr("Profiles"))
        self.tabs.addTab(self.keys, tr("Keys"))
        self.phrases = PhrasesPage(session)
        self.tabs.addTab(self.phrases, tr("My phrases"))
        self.problem = messages.label()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        column = QVBoxLayout(self)
        for widget in (self.tabs, self.problem, buttons):
            column.addWidget(widget)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.show_settings(settings)
        self.resize(640, 440)

    def _general(self) -> Form:
        form = Form(lambda name, value: self._change(lambda: {name: value}))
        form.choice("interface", tr("Interface language"), {"auto": tr("Automatic"), **INTERFACES})
        form.number("font_size", tr("Font size"), FONT_SIZES)
        form.check("vertical_list", tr("List the candidates vertically"))
        form.several("paging_keys", tr("Keys that page in pinyin"), PAGING_KEYS)
        form.check("follow_script", tr("Let the profile follow the script I type"))
        form.check("watch_applications", tr("Suggest in other applications"))
        form.check("watch_clipboard", tr("Watch the clipboard"))
        form.check("private", tr("Private mode: learn nothing"))
        form.check("start_at_login", tr("Start at login"))
        form.names("excluded", tr("Never in these applications"), tr("Names, with commas between"))
        form.choice("device", tr("Device"), {"auto": tr("Automatic"), "cpu": "CPU", "cuda": "CUDA"})
        return form

    def _profile(self) -> Form:
        form = Form(self._edit_profile)
        form.text("name", tr("Name"))
        form.choice(
            "language",
            tr("Language"),
            {code: tr(language.name) for code, language in LANGUAGES.items()},
        )
        form.choice(
            "script",
            tr("Script"),
            {
                "simplified": tr("Simplified"),
                "traditional": tr("Traditional"),
                "auto": tr("Automatic"),
            },
        )
        form.number("candidates", tr("Candidates"), PAGE_SIZES)
        form.choice(
            "eagerness",
            tr("Show the popup"),
            {"quiet": tr("Only when sure"), "normal": tr("When likely"), "eager": tr("Always")},
        )
        form.check("latin_input", tr("Convert Latin letters"))
        form.several("fuzzy", tr("Fuzzy pinyin"), FUZZY_PAIRS)
        titles = {
            NO_SHUANGPIN: tr("Full pinyin"),
            "microsoft": tr("Microsoft"),
            "sogou": tr("Sogou"),
            "xiaohe": tr("Xiaohe"),
            "ziranma": tr("Ziranma"),
        }
        form.choice("shuangpin", tr("Shuangpin"), {n: titles.get(n, n) for n in SHUANGPIN})
        form.check("correct_slips", tr("Correct slips of the finger"))
        widths = {"full": tr("Full width"), "half": tr("Half width")}
        form.choice("punctuation", tr("Punctuation"), widths)
        form.check("native_digits", tr("Devanagari digits"))
        form.text("model", tr("Model folder"), tr("The built-in model"))
        return form

    def _keys(self) -> Form:
        form = Form(
            lambda name, value: self._change(
                lambda: {"keys": replace(self._settings.keys, **{name: value})}
            )
        )
        for name, label in {
            "accept": tr("Take the candidate"),
            "next": tr("Next candidate"),
            "previous": tr("Previous candidate"),
            "next_page": tr("Next page"),
            "previous_page": tr("Previous page"),
            "close": tr("Close the popup"),
            "forget": tr("Forget the candidate"),
            "related": tr("Related Hindi words"),
            "switch": tr("Switch profile"),
            "pause": tr("Pause"),
        }.items():
            form.text(name, label)
        return form

    def _profiles(self) -> QWidget:
        page = QWidget()
        self.names = messages.named(QListWidget(), tr("Profiles"))
        self.names.currentRowChanged.connect(self._show_profile)
        self.buttons = {
            "add": QPushButton(tr("Add")),
            "copy": QPushButton(tr("Copy")),
            "remove": QPushButton(tr("Remove")),
        }
        self.buttons["add"].clicked.connect(lambda: self._append(Profile(tr("New profile"))))
        self.buttons["copy"].clicked.connect(lambda: self._append(self._chosen()))
        self.buttons["remove"].clicked.connect(self._remove)
        grid = QGridLayout(page)
        grid.addWidget(self.names, 0, 0, 1, 3)
        for column, button in enumerate(self.buttons.values()):
            grid.addWidget(button, 1, column)
        grid.addWidget(self.profile, 0, 3, 2, 1)
        grid.setColumnStretch(3, 1)
        return page

    def _chosen(self) -> Profile:
        return self._settings.profiles[self.names.currentRow()]

    def _append(self, profile: Profile) -> None:
        profiles = self._settings.profiles
        names = (f"{profile.name} {n}" if n > 1 else profile.name for n in count(1))
        name = next(name for name in names if all(name != p.name for p in profiles))
        self._change(lambda: {"profiles": (*profiles, replace(profile, name=name))})
        self.names.setCurrentRow(len(profiles))

    def _remove(self) -> None:
        self._change(
            lambda: {"profiles": tuple(p for p in self._settings.profiles if p != self._chosen())}
        )

    def _edit_profile(self, name: str, value: Any) -> None:
        settings, old = self._settings, self._chosen()

        def values() -> dict[str, Any]:
            new = replace(old, **{name: value})
            current = new if settings.current == old else settings.current
            return {
                "profiles": tuple(new if p == old else p for p in settings.profiles),
                "profile": current.name,
            }

        self._change(values)

    def _change(self, values: Callable[[], dict[str, Any]]) -> None:
        """`values` is called here, since making a wrong profile or wrong keys raises too."""
        try:
            checked = values()
            replace(self._settings, **checked)
        except WrongSetting as error:
            self.show_settings(self._settings, f"{error}.")
        else:
            self.edited.emit(checked)

    def show_settings(self, settings: Settings, problem: str = "") -> None:
        self._settings, row = settings, self.names.currentRow()
        self.general.fill(settings)
        self.keys.fill(settings.keys)
        self.names.blockSignals(True)
        self.names.clear()
        self.names.addItems([profile.name for profile in settings.profiles])
        self.names.setCurrentRow(max(0, min(row, len(settings.profiles) - 1)))
        self.names.blockSignals(False)
        self.buttons["remove"].setEnabled(len(settings.profiles) > 1)
        self.problem.setText(problem)
        self._show_profile()

    def _show_profile(self) -> None:
        self.profile.fill(self._chosen())
        language = self._chosen().typed_language
        self.profile.widgets["script"].setEnabled(language.has_scripts)
        self.profile.widgets["fuzzy"].setEnabled(bool(language.fuzzy_pairs))
        self.profile.widgets["native_digits"].setEnabled(bool(language.digits))
        for name in ("shuangpin", "correct_slips", "punctuation"):
            self.profile.widgets[name].setEnabled(language.is_pinyin)
