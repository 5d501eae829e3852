"""The rules of both editions, as pure functions of immutable values. See docs/rules.md."""
