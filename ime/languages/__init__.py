"""The languages: how each is written, and its models."""
