"""Chooses the platform."""

import sys

from ime.platforms.platform import Platform


def platform_class() -> type[Platform]:
    if sys.platform == "linux":
        from ime.platforms.linux.platform import LinuxPlatform

        return LinuxPlatform
    return Platform
