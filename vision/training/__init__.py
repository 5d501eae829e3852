"""Makes the networks in `vision/models`. Needs the `train` extra; see docs/reader.md."""
