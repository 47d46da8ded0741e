"""Chinese: word association, pinyin and poems."""
