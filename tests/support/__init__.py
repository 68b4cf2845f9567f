"""What the tests stand on: real houses, a real PostgreSQL, scripted chance and waiting."""
