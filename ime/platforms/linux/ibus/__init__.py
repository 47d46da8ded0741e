"""Running as an IBus input method."""
