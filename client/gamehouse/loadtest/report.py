"""What a run found. The field names are those of `--json`, which scripts rely on."""

from pydantic import BaseModel

from gamehouse.loadtest.crowd import Crowd
from gamehouse.loadtest.strain import Strain
from gamehouse.loadtest.tally import Mismatch
from gamehouse.protocol.money import dollars


class Balances(BaseModel):
    checked: int
    unchecked: int
    mismatched: int
    first_mismatches: list[Mismatch]


class Generator(BaseModel):
    cpu_percent: float
    lag_p99_ms: float
    is_the_limit: bool


class Report(BaseModel):
    ok: bool
    failure: str | None
    interrupted: bool
    server: str
    game: str
    transport: str
    tables: int
    players: int
    think_seconds: float
    seconds: float
    rounds: int
    rounds_per_second: float
    bets: int
    bets_per_second: float
    latency_ms: dict[str, float | None]
    result_latency_ms: dict[str, float | None]
    errors: dict[str, int]
    balances: Balances
    generator: Generator


def report_of(crowd: Crowd, strain: Strain, seconds: float, interrupted: bool) -> Report:
    plan, tally, failure = crowd.plan, crowd.tally, crowd.halted_by
    if tally.mismatched:
        mismatch = f"{tally.mismatched:,} of {tally.checked:,} balances disagree with the results seen."
        failure = f"{mismatch} {failure or ''}".strip()
    elif not (failure or tally.rounds or interrupted):
        failure = "No round was finished. Allow more --seconds, or less --think-seconds."
    return Report(
        ok=failure is None,
        failure=failure,
        interrupted=interrupted,
        server=crowd.server,
        game=plan.game,
        transport=plan.transport,
        tables=plan.tables,
        players=crowd.size,
        think_seconds=plan.think_seconds,
        seconds=round(seconds, 3),
        rounds=tally.rounds,
        rounds_per_second=round(tally.rounds / seconds, 1) if seconds else 0,
        bets=tally.bets,
        bets_per_second=round(tally.bets / seconds, 1) if seconds else 0,
        latency_ms=tally.to_receipt.summary_ms(),
        result_latency_ms=tally.to_result.summary_ms(),
        errors=dict(tally.errors.most_common()),
        balances=Balances(
            checked=tally.checked,
            unchecked=tally.accounts - tally.checked,
            mismatched=tally.mismatched,
            first_mismatches=tally.first_mismatches,
        ),
        generator=Generator(
            cpu_percent=strain.cpu_percent, lag_p99_ms=strain.lag_p99_ms, is_the_limit=strain.is_the_limit
        ),
    )


def lines_of(report: Report) -> list[str]:
    balances, generator = report.balances, report.generator
    verdict = f"{balances.checked - balances.mismatched:,} of {balances.checked + balances.unchecked:,} agree"
    if balances.unchecked:
        verdict += f", {balances.unchecked:,} could not be checked"
    rows = {
        "House": report.server,
        "Load": f"{report.game} over {report.transport} for {report.seconds:.1f} s",
        "Players": f"{report.players:,}",
        "Rounds": f"{report.rounds:,} ({report.rounds_per_second:,} a second)",
        "Bets": f"{report.bets:,} ({report.bets_per_second:,} a second)",
        "Bet to receipt": _percentiles(report.latency_ms),
        "Bet to result": _percentiles(report.result_latency_ms),
        "Errors": ", ".join(f"{kind} {count:,}" for kind, count in report.errors.items()) or "none",
        "Generator": f"{generator.cpu_percent:.0f}% of a core, p99 lag {generator.lag_p99_ms:,.1f} ms",
        "Balances": verdict,
    }
    lines = [f"{label:16}{text}" for label, text in rows.items()]
    lines += [
        f"Player {wrong.player_id} should have {dollars(wrong.expected_cents)}, "
        f"and has {dollars(wrong.found_cents)}."
        for wrong in balances.first_mismatches
    ]
    if generator.is_the_limit:
        lines.append(
            "The load generator was itself the limit, so the house may do better than this. "
            "Share the tables between several generators, each with a core of its own."
        )
    return lines


def _percentiles(summary_ms: dict[str, float | None]) -> str:
    return "  ".join(f"{name} {ms:,.1f} ms" for name, ms in summary_ms.items() if ms is not None) or "none"
