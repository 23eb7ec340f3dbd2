"""A slow link between a phone and the app, which can be cut. Unlike a browser's offline mode, it cuts sockets too."""

import socket
import threading
import time
from contextlib import suppress

from tests.browser import PHONE_HOST


class BadNetwork:
    """Passes connections on to a port of this computer, and uploads at `bytes_a_second`."""

    def __init__(self, port, bytes_a_second=10**9):
        self.port, self.bytes_a_second = port, bytes_a_second
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://{PHONE_HOST}:{self.listener.getsockname()[1]}"
        self.open, self.back_at, self.answers_to_lose = set(), 0, 0

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut(10**6)
        self.listener.close()

    def cut(self, seconds):
        """End every connection, and let none in for so long. 0 mends an earlier cut."""
        self.back_at = time.monotonic() + seconds
        self._end(*self.open)

    def _end(self, *ends):
        for end in ends:
            self.open.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while phone := self.listener.accept()[0]:
                laptop = socket.socket()
                if time.monotonic() < self.back_at or laptop.connect_ex(("127.0.0.1", self.port)):
                    self._end(phone, laptop)
                    continue
                self.open |= {phone, laptop}
                for ends in ((phone, laptop, True), (laptop, phone, False)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target, is_upload):
        with suppress(OSError):
            while data := source.recv(32_768):
                if is_upload:
                    time.sleep(len(data) / self.bytes_a_second)
                elif self.answers_to_lose and b'{"isLive":' in data[-100:]:  # stored, and the phone never hears of it
                    self.answers_to_lose -= 1
                    break
                target.sendall(data)
        self._end(source, target)
