"""Where the product's files and the user's files are."""

from __future__ import annotations

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds these two folders inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
MODELS = _ROOT / "models"
RESOURCES = _ROOT / "resources"


def settings_file() -> Path:
    return platformdirs.user_config_path("ime", appauthor=False) / "settings.toml"


def phrases_file() -> Path:
    return settings_file().with_name("phrases.txt")


def personal_file() -> Path:
    return platformdirs.user_data_path("ime", appauthor=False) / "personal.sqlite"


def drafts_folder() -> Path:
    return personal_file().parent / "drafts"


def cache_folder() -> Path:
    """Holds nothing of the user's, and can be emptied at any time."""
    return platformdirs.user_cache_path("ime", appauthor=False)
