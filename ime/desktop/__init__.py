"""Text sources in other applications. Linux only: import its modules lazily."""
