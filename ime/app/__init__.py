"""The running program: it starts, and wires the session to the widgets and the platform."""
