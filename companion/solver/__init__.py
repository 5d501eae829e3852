"""Position in; odds and the worth of each move out. See docs/odds.md."""
