"""What a designer asks: which moves matter, which role wins, and how much skill counts."""
