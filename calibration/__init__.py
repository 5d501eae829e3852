"""Makes, checks, improves and stores the profile that `vision` reads with."""
