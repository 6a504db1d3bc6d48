"""The browser tests' reading of a server's log, whose harmless tracebacks come too rarely to wait for."""

import pytest
from server_log import has_a_fault


def traceback(error, *modules):
    frames = "".join(f'  File "site-packages/{module}.py", line 1, in send\n    send()\n' for module in modules)
    return f"Traceback (most recent call last):\n{frames}{error}\n"


CLOSED = "zmq.error.ZMQError: Socket operation on non-socket"
KERNEL_ENDED = traceback(CLOSED, "ipykernel/kernelbase", "ipykernel/iostream", "zmq/sugar/socket")
DURING = "\nDuring handling of the above exception, another exception occurred:\n\n"
TAB_CLOSED = DURING.join(
    traceback(error, "tornado/websocket")
    for error in ("tornado.iostream.StreamClosedError: Stream is closed", "tornado.websocket.WebSocketClosedError")
)


def test_a_socket_that_closes_under_jupyter_is_no_fault():
    assert not has_a_fault(f"The app is running.\n{KERNEL_ENDED}{TAB_CLOSED}{KERNEL_ENDED}")


@pytest.mark.parametrize(
    "fault",
    [
        traceback(CLOSED, "threading", "forsale_widgets/common/panel", "ipykernel/iostream"),
        traceback(CLOSED, "forsale_furnace/cli/play"),
        traceback("KeyError: 'token'", "voila/handler"),
        traceback("zmq.error.ZMQError: Address already in use", "ipykernel/kernelapp"),
        traceback("KeyError: 'token'", "voila/handler") + DURING + TAB_CLOSED,
        "Traceback (most recent call last):\n",
    ],
)
def test_any_other_traceback_is_one(fault):
    assert has_a_fault(KERNEL_ENDED + fault + TAB_CLOSED)
