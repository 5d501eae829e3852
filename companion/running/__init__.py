"""The running table: its one writer, and the loops that feed it or follow it."""
