"""Several nodes as one house, and what PostgreSQL says of their leases."""

import itertools
from contextlib import ExitStack

import httpx
import psycopg

from tests.support.houses import HouseInThread
from tests.support.waiting import wait_for


class Cluster:
    """Starts its nodes, which may be threads or processes, and is audited as its `with` block ends."""

    def __init__(self, *nodes):
        self.nodes = nodes
        self.database_url = nodes[0].settings["database_url"]
        self.names = {}  # by node: its name in the leases, which is new at each start

    def __enter__(self):
        with ExitStack() as stack:
            for node in self.nodes:
                self.start(node)
                stack.callback(node.stop)
            self._running = stack.pop_all()
        return self

    def __exit__(self, failure, *_):
        self._running.close()
        assert failure or self.audit() == []

    @property
    def urls(self):
        return [node.url for node in self.nodes]

    def start(self, node):
        node.start()
        (self.names[node],) = self.leaseholders() - set(self.names.values())

    def audit(self):
        return self.nodes[0].audit()

    def other(self, node):
        return next(other for other in self.nodes if other is not node)

    def query(self, sql, *values):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute(sql, values).fetchall()

    def leaseholders(self):
        """The names of the nodes that hold a lease, run out or not."""
        return {name for (name,) in self.query("SELECT id FROM nodes")}

    def owners(self):
        """Each open table's node, or None."""
        by_name = {name: node for node, name in self.names.items()}
        return {id: by_name.get(name) for id, name in self.query("SELECT id, owner FROM tables WHERE open")}

    def owner_of(self, table_id):
        return wait_for(lambda: self.owners()[table_id], "the table to have an owner")

    def give(self, table_id, node):
        """Moves a lease behind its owner's back, as a takeover does."""
        self.give_all({table_id: node})

    def give_all(self, owners):
        """In one transaction, or a keeper might even out what it found halfway."""
        moving = "UPDATE tables SET owner = %s, epoch = epoch + 1 WHERE id = %s"
        with psycopg.connect(self.database_url) as connection:
            connection.execute(
                "LOCK TABLE tables IN EXCLUSIVE MODE"
            )  # row by row could deadlock with a commit
            for table_id, node in owners.items():
                connection.execute(moving, (self.names[node], table_id))

    def wait_for_spread(self):
        def even():
            owners = list(self.owners().values())
            counts = [owners.count(node) for node in self.nodes]
            return None not in owners and max(counts) - min(counts) <= max(1, max(counts) // 5)

        wait_for(even, "the tables to spread")


class NodesInTurn(Cluster):
    """Two nodes in threads that stand in for one house. Each use of `url` gives the next of them."""

    def __init__(self, data_dir, chance, **settings):
        super().__init__(*(HouseInThread(data_dir, chance, **settings) for _ in range(2)))
        self.data_dir, self.chance = data_dir, chance
        self.everything_stored = self.nodes[0].everything_stored
        self._turns = itertools.cycle(self.nodes)

    @property
    def url(self):
        return next(self._turns).url

    def take_turns(self, request):
        """An httpx request hook."""
        request.url = request.url.copy_with(port=httpx.URL(self.url).port)

    def restart(self, **changed_settings):
        """The idler node stops first, so that a lone table restarts once, as it would on one node."""
        for node in sorted(self.nodes, key=list(self.owners().values()).count):
            node.stop()
        for node in self.nodes:
            node.settings |= changed_settings
            self.start(node)
