"""Watching other applications' text boxes over the accessibility bus."""
