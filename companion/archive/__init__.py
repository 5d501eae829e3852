"""Past games: the list and the bin, importing, exports and the backup."""
