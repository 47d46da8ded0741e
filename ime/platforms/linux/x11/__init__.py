"""What needs the X server: key grabs, sent keys and window names."""
