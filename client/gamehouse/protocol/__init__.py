"""The one definition of the wire: every request, answer, event and error, shared by client and server."""
