"""What the package imports, and what it ships."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_windows_come_up_without_torch_or_the_linux_libraries():
    script = """
import sys
sys.modules.update(dict.fromkeys(["torch", "Xlib", "jeepney"]))
import ime.cli, ime.app.doctor
from PySide6.QtWidgets import QApplication
from ime.app.controller import Controller
sys.platform = "darwin"
application, controller = QApplication([]), Controller()
controller.platform.start()
print(controller.windows.open_editor().isVisible())
controller.close()
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
        == "True\n"
    )


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for name in ("ime", "models", "resources"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    sources = {p.relative_to(ROOT) for p in (ROOT / "ime").rglob("*.*") if p.suffix != ".pyc"}
    assert not [path for path in sources if not (tmp_path / "site" / path).exists()]
    script = (
        "import ime; print(ime.Assistant('zh').suggest('去图书')[0].text, ime.core.paths.MODELS)"
    )
    done = subprocess.run(
        [sys.executable, "-Xutf8", "-c", script],
        cwd=tmp_path / "site",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout == f"馆 {tmp_path / 'site/ime/models'}\n"
