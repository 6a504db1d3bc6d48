"""What counts as a fault in a server's log."""

import re

# Jupyter reports a message that was on its way when its socket closed: Tornado's as a tab closes, and ipykernel's as
# a kernel ends, since it closes its output before its control thread has stopped. With a frame of the kit, it is ours.
HUNG_UP = re.compile(
    r"""Traceback\ \(most\ recent\ call\ last\):\n
    (\ \ (?!.*forsale_(furnace|widgets)).*\n)+
    ( tornado\.iostream\.StreamClosedError
    | tornado\.websocket\.WebSocketClosedError
    | zmq\.error\.ZMQError:\ Socket\ operation\ on\ non-socket
    | zmq\.error\.ContextTerminated
    | OSError:\ Stream\ is\ closed )""",
    re.VERBOSE,
)


def has_a_fault(log):
    return "Traceback" in HUNG_UP.sub("", log)
