"""The button, the LED and buzzer, and the system around the program."""
