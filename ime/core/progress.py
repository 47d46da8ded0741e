"""How long work tells whoever is waiting."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and how much of it is done, from 0 to 1, if that is known."""
