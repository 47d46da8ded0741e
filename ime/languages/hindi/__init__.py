"""Hindi: next words, related words and transliteration."""
