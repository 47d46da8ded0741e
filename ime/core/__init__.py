"""What every layer shares, with no knowledge of languages, models or windows."""
