"""Documents of any kind, on the disk twice."""
