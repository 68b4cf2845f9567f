"""Several nodes as one house. PostgreSQL is the record and holds the leases; NATS only carries messages."""
