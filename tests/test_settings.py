import ast
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

import ime
from ime import ImeError
from ime.config import settings_file
from ime.config.settings import Keys, Profile, Settings
from ime.core import paths
from ime.languages.table import LANGUAGES
from ime.ui import i18n

names = st.text(st.characters(codec="utf-8"), min_size=1, max_size=8).filter(str.strip)
profiles = st.builds(
    Profile, names, st.sampled_from(["zh", "hi"]), fuzzy=st.sampled_from([(), ("n/l",)])
)


@given(
    st.lists(profiles, min_size=1, max_size=3, unique_by=lambda p: p.name),
    st.lists(names, max_size=2),
)
def test_settings_come_back_as_saved(tmp_path, profiles, excluded):
    settings = Settings(profiles=tuple(profiles), excluded=tuple(excluded), keys=Keys(accept="F2"))
    settings_file.save(tmp_path / "settings.toml", settings)
    assert settings_file.load(tmp_path / "settings.toml") == settings


def test_a_hand_written_file_keeps_its_comments(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_bytes(
        b'\xef\xbb\xbf# mine\r\nfont_size = 20\r\n[keys]\r\naccept = "ctrl + j" # near\r\n'
    )
    settings = replace(settings_file.load(path), private=True)
    settings_file.save(path, settings)
    assert settings_file.load(path) == settings
    assert settings.keys.commands()["Ctrl+J"] == "accept"
    assert "# mine" in path.read_text("utf-8") and "# near" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("private = true\nfont_size = = 3", 2),
        ('\n\nfont_size = "big"', 3),
        ("\nprivat = true", 2),
        ('[keys]\nnext = "F2"\naccept = "Space"', 3),
        ('[[profiles]]\nname = "a"\ncandidates = 5\n[[profiles]]\nname = "b"\ncandidates = 50', 6),
        ("\nprofiles = 3", 2),
    ],
)
def test_a_mistake_is_given_with_its_line_and_not_overwritten(tmp_path, text, line):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(ImeError, match=f"line {line}"):
        settings_file.save(tmp_path / "settings.toml", Settings())
    assert (tmp_path / "settings.toml").read_text() == text


def test_editing_the_file_applies_at_once_and_a_mistake_is_reported(program):
    program.wait(paths.settings_file().exists)
    paths.settings_file().write_text("font_size = 22")
    program.wait(lambda: program.box.font().pointSize() == 22)
    paths.settings_file().write_text("font_size = 2 2")
    program.wait(lambda: "line 1" in program.editor.banner.notice.text())
    assert program.session.settings.font_size == 22


def test_the_dialog_edits_profiles_and_refuses_wrong_keys(program, home):
    dialog = program.controller.windows.open_settings()
    dialog.buttons["copy"].click()
    dialog.profile.widgets["candidates"].setValue(3)
    dialog.names.setCurrentRow(1)
    dialog.buttons["remove"].click()
    dialog.general.widgets["start_at_login"].click()
    dialog.keys.widgets["accept"].setText("a")
    dialog.keys.widgets["accept"].editingFinished.emit()
    assert "needed for typing" in dialog.problem.text()
    program.controller.close()
    saved = settings_file.load(paths.settings_file())
    assert [(p.name, p.candidates) for p in saved.profiles][1:] == [
        ("हिन्दी", 5),
        ("唐诗", 5),
        ("简体中文 2", 3),
    ]
    assert "--background" in (home / "config/autostart/ime.desktop").read_text()


def test_every_control_has_an_accessible_name(program):
    windows = program.controller.windows
    for dialog in (windows.open_settings(), windows.open_learned()):
        for kind in (QAbstractButton, QComboBox, QSpinBox, QLineEdit):
            for control in dialog.findChildren(kind):
                inner = control.objectName().startswith(("qt_", "Scroll"))
                assert (
                    inner
                    or control.accessibleName()
                    or (kind is QAbstractButton and control.text())
                )


def test_the_learned_words_dialog(program, tmp_path):
    (tmp_path / "good.txt").write_text("熊猫喜欢竹子。", "utf-8")
    dialog = program.controller.windows.open_learned()
    dialog.learn_requested.emit([tmp_path / "absent.txt", tmp_path / "good.txt"])
    program.wait(lambda: dialog.words.topLevelItemCount() == 3)
    assert "absent.txt" in dialog.outcome.text()
    dialog.words.topLevelItem(0).setSelected(True)
    dialog.forget()
    program.wait(lambda: dialog.words.topLevelItemCount() == 2)


def test_the_first_start_explains_the_keys_and_the_menu_counts_them(program):
    assert all(
        key in program.editor.banner.notice.text()
        for key in ("Tab", "Ctrl+Alt+Space", "Ctrl+Alt+P")
    )
    program.write("संयुक्त राज्य अमे")
    program.click(program.candidates().index("अमेरिका"))
    program.write("।")
    program.wait(lambda: program.controller.keys_saved == 4)


def test_the_explanation_opens_from_the_editor(program):
    program.write("今天的天气")
    program.press("Ctrl+E")
    program.wait(lambda: program.controller.windows.explanation)
    assert program.controller.windows.explanation.isVisible()


@pytest.mark.parametrize("language", ["zh", "hi"])
def test_every_text_is_translated_and_compiled(program, language):
    used = {
        node.args[0].value
        for path in Path(ime.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
        if isinstance(node.args[0], ast.Constant)
    } | {language.name for language in LANGUAGES.values()}
    context = ElementTree.parse(paths.RESOURCES / f"translations/ime_{language}.ts").find("context")
    table = {m.findtext("source"): m.findtext("translation") for m in context.iter("message")}
    program.change(interface=language)
    assert {text: i18n.tr(text) for text in used} == table
    program.wait(lambda: program.editor.menuBar().actions()[0].text() == table["&File"])
