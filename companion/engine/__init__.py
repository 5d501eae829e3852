"""A player: what a seat knows goes in, and a choice, advice or a review comes out."""
