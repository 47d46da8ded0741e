"""Widgets. They show what they are given and emit signals; `app` connects them."""
