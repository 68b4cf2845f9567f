"""The live house: it runs the rules against the clock, stores what they decide, and then tells."""
