"""Typing in other applications. Each operating system has a folder."""
