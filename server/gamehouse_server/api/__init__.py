"""The house's doors: REST, the WebSocket, and the limits on both."""
