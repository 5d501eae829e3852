"""The live game: one writer for all actions, the roll on offer, storage and listeners."""
