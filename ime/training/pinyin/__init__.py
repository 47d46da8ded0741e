"""Builds the tables of the pinyin keyboard, in `models/pinyin`, from word lists and text."""
