import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["OMP_NUM_THREADS"] = "1"  # on a busy machine, torch's threads spin for each other
os.environ["QT_QPA_PLATFORM"] = "offscreen"
for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "IBUS_ADDRESS"):
    os.environ.pop(name, None)  # never the desktop of whoever runs the tests

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Shared by all tests, since filling it takes time."""
    folder = tmp_path_factory.mktemp("cache")
    os.environ["XDG_CACHE_HOME"] = str(folder)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folders, empty for each test."""
    for kind in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    monkeypatch.setattr(
        "ime.core.paths.settings_file", lambda: tmp_path / "config/ime/settings.toml"
    )
    monkeypatch.setattr(
        "ime.core.paths.personal_file", lambda: tmp_path / "data/ime/personal.sqlite"
    )
    return tmp_path


@pytest.fixture(scope="session")
def chinese():
    from ime import Assistant

    return Assistant("zh", personal=False)


@pytest.fixture(scope="session")
def hindi():
    from ime import Assistant

    return Assistant("hi", personal=False)


@pytest.fixture
def prompts(monkeypatch):
    """The texts of the message boxes so far. Each is answered with `prompts.answer`."""
    from ime.ui import messages

    class Prompts(list):
        answer = messages.Button.Cancel

    asked = Prompts()
    monkeypatch.setattr(messages, "ask", lambda _, text, *rest: asked.append(text) or asked.answer)
    return asked


@pytest.fixture
def program(qtbot, prompts, chinese, hindi):
    """The whole program with its editor open, and the shipped models."""
    from tests.program import Program

    running = Program(qtbot)
    yield running
    running.close()
