"""Lets the profile follow the script that is being typed."""

from __future__ import annotations

from ime.config.settings import Profile, Settings
from ime.languages.table import BASES

_LOOKED_AT = 12
"""Characters. Few, so that the script changes within a few words."""


def profile_for_text(settings: Settings, text: str) -> Profile | None:
    """The profile for the script that the text ends in. One such as Tang poetry stays chosen."""
    current = settings.current.typed_language
    for language in BASES:
        if language.ends(text) and (current is language or current.base is not language):
            return settings.profile_for(language, language.script_of(text[-_LOOKED_AT:]))
    return None
