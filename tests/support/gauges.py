"""Reads a house's /metrics as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.waiting import wait_for


def metric(callers, name, **labels):
    families = text_string_to_metric_families(callers.stranger.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(sample.value for sample in samples if (sample.name, sample.labels) == (name, labels))


def wait_for_sockets(callers, count):
    wait_for(lambda: metric(callers, "gamehouse_sockets") == count, f"{count} open sockets")


def memory_bytes(callers):
    resident = metric(callers, "process_resident_memory_bytes")
    assert resident, "Only Linux reports a process's memory."
    return resident
