"""A payout as a printable cheque. It is HTML, so that a name in any script prints with no font shipped."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from num2words import num2words

from gamehouse.protocol.cashier import Payout
from gamehouse.protocol.money import dollars

POLICY = "default-src 'none'; style-src 'unsafe-inline'"

_templates = Environment(
    loader=PackageLoader("gamehouse_server.api"), autoescape=True, undefined=StrictUndefined
)
_templates.filters["dollars"] = dollars


def in_words(cents: int) -> str:
    """`One thousand, six hundred and sixty-two dollars and fifty cents`"""
    whole, part = divmod(cents, 100)
    counts = (
        [(whole, "dollar"), (part, "cent")]
        if whole and part
        else [(part, "cent") if part else (whole, "dollar")]
    )
    return " and ".join(
        f"{num2words(count)} {unit}{'s' * (count != 1)}" for count, unit in counts
    ).capitalize()


def cheque_page(payout: Payout, payee: str, house_name: str) -> str:
    return _templates.get_template("cheque.html").render(
        payout=payout,
        number=f"{payout.id:06}",
        date=f"{payout.created_at.day} {payout.created_at:%B %Y}",
        words=in_words(payout.net_cents),
        payee=payee,
        house=house_name,
        policy=POLICY,
    )
