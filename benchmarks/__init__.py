"""Measurements. Run each from the top folder as `python -m benchmarks.NAME`; see docs/."""
