"""Frames in, readings out. Knows dice, and nothing of the rules that move camels."""
