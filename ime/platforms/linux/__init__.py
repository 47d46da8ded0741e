"""Linux: AT-SPI, IBus and X11."""
