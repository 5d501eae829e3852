"""Makes `values.npz` by self-play. Nothing here is needed to play."""
