"""What is typed into password fields and terminals reaches none of our files."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.desktop.editors import writing

pytestmark = pytest.mark.desktop
QT_PASSWORD = """
from PySide6.QtWidgets import QApplication, QLineEdit
application = QApplication([])
field = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
field.show()
application.exec()
"""
SECRET_PLACES = [
    ["zenity", "--password"],
    [sys.executable, "-c", QT_PASSWORD],
    ["xterm", "-e", "cat"],
]


@pytest.mark.parametrize("ibus", [False, True], ids=["watching", "ibus"])
def test_secrets_stay_out_of_our_files(boot, ibus):
    desktop = boot(ibus=ibus)
    desktop.settings('[[profiles]]\nname = "zh"\neagerness = "eager"')
    ime = desktop.start_ime("--background")
    if ibus:
        desktop.use_engine("ime-zh")
    for command in SECRET_PLACES:
        process = desktop.open(*command)
        desktop.type("hunter2 xigua 熊猫")
        assert desktop.stays_closed(), command
        desktop.type("。")
        desktop.stop(process)

    desktop.run("sh", "-c", "printf 斑马。 | xclip -selection clipboard >/dev/null 2>&1")
    with writing(desktop, "gtk", "骆驼") as text:
        desktop.press("Ctrl+V")
        desktop.type("putao." if ibus else "葡萄。")
        assert text.holds("斑马。葡萄。")
    sockets = {path.readlink().name for path in Path(f"/proc/{ime.pid}/fd").iterdir()}
    for table in ("tcp", "tcp6", "udp", "udp6"):
        rows = (
            Path("/proc/net", table).read_text().splitlines()[1:]
            if Path("/proc/net", table).exists()
            else []
        )
        assert not sockets & {f"socket:[{row.split()[9]}]" for row in rows}
    desktop.stop(ime)

    ours = [path for path in desktop.home.rglob("*") if path.is_file() and "ime" in path.parts]
    kept = b"".join(path.read_bytes() for path in ours) + desktop.log().encode()
    assert "葡萄".encode() in kept, "an ordinary text box is learned from"
    for secret in ("hunter", "xigua", "西瓜", "熊猫", "斑马", "骆驼"):
        assert secret.encode() not in kept


@pytest.mark.parametrize("ibus", [False, True], ids=["watching", "ibus"])
def test_tab_moves_from_the_name_to_the_password(boot, ibus):
    desktop = boot(ibus=ibus)
    desktop.settings('[[profiles]]\nname = "zh"\neagerness = "eager"')
    desktop.start_ime("--background")
    if ibus:
        desktop.use_engine("ime-zh")
    form = desktop.open("zenity", "--password", "--username", stdout=subprocess.PIPE)
    desktop.type("zhangwei " if ibus else "张伟")
    desktop.settled_popup()
    desktop.press("Tab", pause=0.5)
    desktop.type("hunter2")
    desktop.press("Return")
    assert form.communicate(timeout=30)[0].decode() == "张伟|hunter2\n"
