"""What `gamehouse loadtest` runs. None of it is public API."""
