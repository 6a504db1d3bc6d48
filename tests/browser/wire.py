"""A relay on loopback between a browser and a server, which a test can cut."""

import socket
import threading
from contextlib import suppress


class Wire:
    def __init__(self, port):
        self._port, self._sockets = port, []
        self._flowing, self._refusing = threading.Event(), False
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self):
        """As when a phone leaves the network: nothing is closed, and all that is sent arrives afterwards."""
        self._flowing.clear()

    def cut(self):
        self._refusing = True
        while self._sockets:
            _hang_up(self._sockets.pop())

    def mend(self):
        self._refusing = False
        self._flowing.set()

    def close(self):
        _hang_up(self._listener)
        self.cut()
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if self._refusing:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
