"""Rendered dice and tables, for the demo, the tests and the training of the networks."""
