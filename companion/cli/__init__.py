"""The `camelup` command: the one place where the parts are put together."""
