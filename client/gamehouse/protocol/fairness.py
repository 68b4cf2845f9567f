"""The public arithmetic of a committed draw, which the house follows and anyone can repeat."""

import hashlib
import hmac


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def draw_from(secret: bytes, table_id: int, round: int, salt: str, numbers: range) -> int:
    digest = hmac.digest(secret, f"{table_id}:{round}:{salt}".encode(), "sha256")
    return numbers[int.from_bytes(digest, "big") % len(numbers)]
