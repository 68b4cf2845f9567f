"""A router for each part of the REST API. A route's function name is its operation id, so it must stay."""
