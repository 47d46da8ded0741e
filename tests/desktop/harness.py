"""A throwaway X11 desktop with a tray, AT-SPI and IBus, and a keyboard to type on it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from Xlib import X, display, error
from Xlib.ext import xtest

from ime.core.keys import Key

PROGRAMS = ["Xvfb", "dbus-daemon", "openbox", "trayer", "ibus-daemon", "mousepad", "featherpad"]
PROGRAMS += ["xterm", "zenity", "xclip"]
MODIFIER_KEYS = {"Shift": 0xFFE1, "Ctrl": 0xFFE3, "Alt": 0xFFE9, "Meta": 0xFFEB}
IME = [sys.executable, "-m", "ime"]
SYSTEM_PYTHON = "/usr/bin/python3"
"""GTK's bindings come with the system."""
_LIBRARIES = {
    "python3-gi": "lib*/python3*/*-packages/gi",
    "gir1.2-gtk-3.0": "lib*/**/girepository-1.0/Gtk-3.0.typelib",
    "gir1.2-gtk-4.0": "lib*/**/girepository-1.0/Gtk-4.0.typelib",
    "ibus-gtk4": "lib*/**/immodules/libim-ibus.so",
}
_BORROWED = [*range(191, 203), *range(146, 163), *range(208, 240)]  # none that Chromium acts on
_INHERITED = ("PATH", "PYTHONPATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def missing_programs():
    missing = [name for name in PROGRAMS if not shutil.which(name)]
    for needed, pattern in _LIBRARIES.items():
        missing += [] if any(Path("/usr").glob(pattern)) else [needed]
    return missing


def wait(condition, what, seconds=60, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return result


class Desktop:
    def __init__(self, ibus=False, tray=True, size="1280x800"):
        self.root = Path(tempfile.mkdtemp(prefix="ime-"))
        self.home = self.root / "home"
        self._processes = []
        for folder in (self.home, self.root / "run"):
            folder.mkdir(0o700)
        self.environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.root / "run"),
            "LANG": "C.UTF-8",
            "XDG_SESSION_TYPE": "x11",
            "GSK_RENDERER": "cairo",
        }
        try:
            self._boot(ibus, tray, size)
        except BaseException:
            self.close()
            raise

    def _boot(self, ibus, tray, size):
        server = ["-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
        self.environment["DISPLAY"] = ":" + self.announced("Xvfb", *server)
        bus = self.announced("dbus-daemon", "--session", "--print-address")
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus
        self.x = display.Display(self.environment["DISPLAY"])
        self._codes = {}
        self.start("openbox", "--sm-disable")
        wait(lambda: self._property(self.x.screen().root, "_NET_SUPPORTING_WM_CHECK"), "openbox")
        self.run(
            *["dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"],
            *["org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status"],
            *["string:IsEnabled", "variant:boolean:true"],
        )
        if tray:
            self.start("trayer", "--edge", "bottom", "--align", "right", "--widthtype", "request")
            wait(self._tray, "the tray")
        if ibus:
            self.environment |= {"GTK_IM_MODULE": "ibus", "QT_IM_MODULE": "ibus"}
            self.environment["XMODIFIERS"] = "@im=ibus"
            self.start_ibus()

    def start_ibus(self):
        self.ibus = self.start("ibus-daemon", "--xim", "--emoji-extension=disable")
        wait(lambda: self.run("ibus", "engine", check=False).strip(), "IBus", pause=0.2)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        for process in reversed(self._processes):
            self.stop(process)
        shutil.rmtree(self.root, ignore_errors=True)

    def start(self, *command, stdout=None, **environment):
        with (self.root / "log").open("ab") as log:
            process = subprocess.Popen(
                [str(part) for part in command],
                env=self.environment | environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout or log,
                stderr=log,
                start_new_session=True,
            )
        self._processes.append(process)
        return process

    def announced(self, *command):
        """Start a server, and return the address that it prints."""
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def run(self, *command, check=True, text=True):
        options = {"env": self.environment, "capture_output": True, "timeout": 120}
        return subprocess.run(command, check=check, text=text, **options).stdout

    def stop(self, process):
        if process in self._processes:
            self._processes.remove(process)
            for number in (signal.SIGCONT, signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, number)
                    process.wait(20 * (number != signal.SIGCONT))

    def log(self):
        return (self.root / "log").read_text(errors="replace")

    def settings(self, text):
        path = self.home / ".config/ime/settings.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("welcomed = true\n" + text, "utf-8")

    def start_ime(self, *arguments, **environment):
        """Returns once its own threads have gone quiet, and so the model has loaded."""
        process = self.start(*IME, *arguments, **environment)
        wait(lambda: "onnxruntime" in Path(f"/proc/{process.pid}/maps").read_text(), "ime to load")
        self.idle(process)
        return process

    def processes(self, name):
        """The ids of this desktop's processes that have the name in their command line."""
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                ours = f"HOME={self.home}\0".encode() in (folder / "environ").read_bytes()
                if ours and name.encode() in (folder / "cmdline").read_bytes():
                    found.append(int(folder.name))
        return found

    def faults(self):
        """As `ime doctor` reports them."""
        options = {"env": self.environment, "capture_output": True, "text": True, "timeout": 120}
        report = subprocess.run([*IME, "doctor"], check=False, **options)
        faults = [line for line in report.stdout.splitlines() if line.startswith("FAULT")]
        assert report.returncode == (1 if faults else 0)
        return [line.removeprefix("FAULT  ") for line in faults]

    def ticks(self, process):
        """The processor time that it has used, in hundredths of a second."""
        return sum(
            map(
                int, Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
            )
        )

    def idle(self, process, seconds=0.5):
        def quiet():
            before = self.ticks(process)
            time.sleep(seconds)
            return self.ticks(process) <= before + 1

        wait(quiet, "a program to go quiet")

    def use_engine(self, name):
        def chosen():
            self.run("ibus", "engine", name, check=False)  # it fails on the keyboard layout alone
            return self.run("ibus", "engine", check=False).strip() == name

        wait(chosen, name, pause=0.2)

    def open(self, *command, **environment):
        """Start an application, and wait until it has the focus."""
        time.sleep(0.3)  # a window that has just closed leaves its number to the next
        earlier = self.active()
        process = self.start(*command, **environment)
        wait(lambda: self.active() not in (0, earlier), command[0])
        self.idle(process)
        return process

    def active(self):
        """The window with the focus, or 0. Openbox may go on naming one that has closed."""
        number = (self._property(self.x.screen().root, "_NET_ACTIVE_WINDOW") or [0])[0]
        with suppress(error.XError):
            window = self.x.create_resource_object("window", number)
            return number * (window.get_attributes().map_state == X.IsViewable)
        return 0

    def windows(self, title):
        found = []
        for window in self.x.screen().root.query_tree().children:
            with suppress(error.XError):
                if (
                    window.get_wm_name() == title
                    and window.get_attributes().map_state == X.IsViewable
                ):
                    found.append(window)
        return found

    def popup(self):
        return next(iter(self.windows("ime candidates")), None)

    def settled_popup(self):
        """The popup, once it has looked the same for a while."""

        def look():
            with suppress(error.XError, AttributeError):
                area = self.popup().get_geometry()
                return (
                    self.popup().get_image(0, 0, area.width, area.height, X.ZPixmap, 2**32 - 1).data
                )

        wait(lambda: (first := look()) and first == (time.sleep(0.5) or look()), "the popup", 30)
        return self.popup()

    def stays_closed(self, seconds=1.0):
        time.sleep(seconds)
        return self.popup() is None

    def press(self, *chords, pause=0.04):
        for chord in chords:
            key = Key(chord) if len(chord) == 1 or chord == "Shift" else Key.parse(chord)
            keysym = MODIFIER_KEYS.get(chord) or key.keysym
            shifted = (
                key.name.isascii() and len(chord) == 1 and (chord.isupper() or chord in '?!:"|@')
            )
            held = [MODIFIER_KEYS[m] for m in key.modifiers | ({"Shift"} if shifted else set())]
            codes = [*map(self.x.keysym_to_keycode, held), self._code(key.name, keysym)]
            for motion, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
                for code in order:
                    xtest.fake_input(self.x, motion, code)
                self.x.sync()
                time.sleep(pause / 2)

    def type(self, text, pause=0.04):
        self.press(*text, pause=pause)

    def click(self, window, x, y):
        place = self.x.screen().root.translate_coords(window, x, y)
        xtest.fake_input(self.x, X.MotionNotify, x=place.x, y=place.y)
        for motion in (X.ButtonPress, X.ButtonRelease):
            xtest.fake_input(self.x, motion, 1)
            self.x.sync()
            time.sleep(0.05)

    def saved(self, path, expected):
        """Press Ctrl+S until the file holds what is expected, and return what it holds."""
        for _ in range(10):
            time.sleep(0.3)
            self.press("Ctrl+S")
            time.sleep(0.3)
            if path.read_text("utf-8").rstrip("\n") == expected:
                break
        return path.read_text("utf-8").rstrip("\n")

    def screenshot(self, path, crop=""):
        self.run("import", "-window", "root", *(["-crop", crop, "+repage"] * bool(crop)), str(path))

    def _code(self, name, keysym):
        """Characters that the keyboard lacks borrow the multimedia keys, in turn."""
        if name.isascii():
            return self.x.keysym_to_keycode(keysym)
        if name not in self._codes:
            full = len(self._codes) == len(_BORROWED)
            code = self._codes.pop(next(iter(self._codes))) if full else _BORROWED[len(self._codes)]
            self._codes[name] = code
            self.x.change_keyboard_mapping(code, [(0x1000000 + ord(name),) * 2])
            self.x.sync()
            time.sleep(0.3)
        return self._codes[name]

    def _tray(self):
        return self.x.get_selection_owner(self.x.intern_atom("_NET_SYSTEM_TRAY_S0"))

    def _property(self, window, name):
        found = window.get_full_property(self.x.intern_atom(name), X.AnyPropertyType)
        return found and found.value
