from socket import SO_RCVBUF, SOL_SOCKET, socket

from websockets.sync.client import connect

from tests.support.callers import Callers, Socket
from tests.support.houses import house_in_thread
from tests.support.scripted import Script

ROUNDS = 300  # at a full table, more than the house and the kernel will hold for one reader


def test_a_reader_that_falls_behind_is_closed_with_1013_and_can_resume(tmp_path):
    with house_in_thread(tmp_path, Script(seat_count=6)) as house, Callers(house) as callers, socket() as tcp:
        player = callers.seated("dice")
        tcp.setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
        tcp.connect(("127.0.0.1", house.settings["port"]))
        url = f"ws://127.0.0.1{player.table_path}/ws?after=0"
        stalled = Socket(callers.enter_context(connect(url, sock=tcp, max_queue=1, compression=None)))
        for round in range(1, ROUNDS + 1):
            player.play(round, 1, 1_00)
        assert stalled.close_code() == 1013
        resumed = player.socket(after=stalled.seen[-1]["seq"])
        player.leave()
        assert resumed.close_code() == 1000
        seqs = [event["seq"] for event in stalled.seen + resumed.seen]
        assert seqs == list(range(1, player.table()["seq"] + 1))
