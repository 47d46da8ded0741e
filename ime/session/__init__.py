"""What happens between a key and a pick, without Qt."""
