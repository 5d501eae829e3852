"""Games and the table's lasting facts on disk, twice over, and healing one from the other."""
