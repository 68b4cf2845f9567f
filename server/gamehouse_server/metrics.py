"""What one house measures about itself, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables = Gauge("gamehouse_tables", "Open tables that this node runs.", registry=registry)
        self.sockets = Gauge("gamehouse_sockets", "Open WebSockets.", registry=registry)
        self.bets = Counter("gamehouse_bets", "Bets by people that were stored.", registry=registry)
        self.refusals = Counter("gamehouse_refusals", "Refusals, by code.", ["code"], registry=registry)
        self._batch_size = Histogram(
            "gamehouse_batch_size",
            "Events and other writes that shared a commit.",
            buckets=[4**power for power in range(7)],
            registry=registry,
        )
        self._commit_seconds = Histogram(
            "gamehouse_commit_seconds",
            "Time to store a batch and make it durable.",
            buckets=[0.0005 * 2**power for power in range(13)],
            registry=registry,
        )

    def commit(self, size: int, seconds: float) -> None:
        self._batch_size.observe(size)
        self._commit_seconds.observe(seconds)
