"""Spellers, which turn typed letters into syllables."""
