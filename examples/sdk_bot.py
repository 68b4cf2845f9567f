"""Wins at dice, plays the Golden Table and cashes out, on the SDK, which rides out a restart by itself.

python sdk_bot.py http://127.0.0.1:8000
"""

import asyncio
import random
import secrets
import sys

from gamehouse import Client, GameHouseError


async def play(client, place):
    """Bets the least allowed on one round, and returns whether it won."""
    bet = {"round": place.round, "number": random.randint(1, 6), "amount_cents": place.min_bet_cents}
    settlement = None
    while not settlement:
        settlement = (await client.bet(place.table_id, **bet, wait_seconds=60)).settlement
    result = next(result for result in settlement.results if result.seat == place.seat)
    print(f"{place.game}: bet on {bet['number']}, rolled {settlement.draw}, net {result.net_cents}")
    place.round += 1
    return result.won


def tell(connected):
    print("The house is back" if connected else "Waiting for the house")


async def main(server):
    async with Client(server, retry_seconds=60, on_connection=tell) as client:
        await client.sign_up(
            name="Robo", nic=secrets.token_hex(8), address="The shed", initial_balance_cents=1000_00
        )

        place = await client.sit("dice")
        while not await play(client, place):
            pass

        place = await client.sit("golden", move=True)
        for _ in range(place.rounds_left):
            await play(client, place)
        await client.leave(place.table_id)

        payout = await client.cash_out("cheque")
        print(f"Cashed out {payout.gross_cents} cents, {payout.net_cents} after tax")


try:
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"))
except GameHouseError as error:
    sys.exit(str(error))
