"""A companion for the board game Camel Up. The `camelup` command is its public interface."""
