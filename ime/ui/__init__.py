"""The Qt windows, and the wiring between them and the typing session."""
