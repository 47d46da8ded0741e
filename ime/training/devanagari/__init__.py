"""Builds the tables in `models/devanagari`, which every Hindi model shares."""
