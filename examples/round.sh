#!/bin/sh
# One round of dice, with curl and jq.    sh round.sh http://127.0.0.1:8000
set -eu
house=${1:-http://127.0.0.1:8000}
token=

call() { # METHOD PATH [JSON]
    answer=$(curl --silent --show-error --fail-with-body --request "$1" "$house$2" \
        --header "Authorization: Bearer $token" --header "Content-Type: application/json" --data "${3:-}") ||
        { printf '%s\n' "$answer" >&2; exit 1; }
    printf '%s\n' "$answer"
}

nic=curl-$(date +%s)-$$ # one account per NIC, so each run makes one up
login=$(call POST /v1/players \
    '{"name": "Curly", "nic": "'"$nic"'", "address": "The shell", "initial_balance_cents": 100000}')
token=$(printf %s "$login" | jq -r .token)

place=$(call POST /v1/seats '{"game": "dice"}')
table=$(printf %s "$place" | jq .table_id)
seat=$(printf %s "$place" | jq .seat)
bet=$(printf %s "$place" | jq '{round, number: 4, amount_cents: .min_bet_cents}')

# With `wait`, the answer is held until the die has rolled. Repeating a bet is safe.
while
    receipt=$(call POST "/v1/tables/$table/bets?wait=60" "$bet")
    [ "$(printf %s "$receipt" | jq .settlement)" = null ]
do :; done
printf %s "$receipt" | jq -r --argjson seat "$seat" '.settlement
    | "Bet on 4, rolled \(.draw). Net: \(.results[] | select(.seat == $seat) | .net_cents) cents"'

call DELETE "/v1/tables/$table/seat" >/dev/null
me=$(call GET /v1/me)
printf %s "$me" | jq -r '"Wallet: \(.wallet_cents) cents"'
