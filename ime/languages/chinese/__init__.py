"""Chinese: word association, pinyin, Traditional script and Tang verse."""
