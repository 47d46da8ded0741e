"""What the package imports, and what it ships."""

import ast
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("module", "users"),
    [
        (("PySide6",), {"ui"}),
        (("ime.training", "gensim"), {"training", "cli"}),
        (("ime.ui",), {"ui", "cli", "doctor.py"}),
        (("Xlib", "jeepney"), {"desktop"}),
    ],
)
def test_imports_point_one_way(module, users):
    files = (
        path
        for path in (ROOT / "ime").rglob("*.py")
        if any(name.startswith(module) for name in imports(path))
    )
    assert {path.relative_to(ROOT / "ime").parts[0] for path in files} == users


def test_the_windows_come_up_without_torch_or_the_linux_libraries():
    script = """
import sys
sys.modules.update(dict.fromkeys(["torch", "Xlib", "jeepney"]))
import ime.cli, ime.doctor
from PySide6.QtWidgets import QApplication
from ime.app.controller import Controller
application, controller = QApplication([]), Controller()
sys.platform = "darwin"
controller.elsewhere.start()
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
    script = "import ime; print(ime.Assistant('zh').suggest('去图书')[0].text, ime.paths.MODELS)"
    done = subprocess.run(
        [sys.executable, "-Xutf8", "-c", script],
        cwd=tmp_path / "site",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout == f"馆 {tmp_path / 'site/ime/models'}\n"
