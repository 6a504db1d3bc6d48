"""Runs the app with no Jupyter kernel: ipywidgets' messages go straight to the page and back."""

import json
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from pyodide.ffi import to_js

# ipywidgets imports IPython only to find that no shell is running, and that import would take longer than all the rest.
_ipython = ModuleType("IPython")
vars(_ipython).update(get_ipython=lambda: None, display=None, clear_output=None, InteractiveShell=None)
for _name in "", ".display", ".core.getipython", ".core.interactiveshell":
    sys.modules[f"IPython{_name}"] = _ipython


def start(post: Callable[[str, Any], object]) -> str:
    """Start the app, and return the id of its widget. `post` takes each message to the page."""

    class Comm(comm.base_comm.BaseComm):
        def publish_msg(
            self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
        ) -> None:
            content = {"comm_id": self.comm_id, "data": data}
            message = json.dumps({"type": msg_type, "content": content, "metadata": metadata})
            post(message, to_js([bytes(buffer) for buffer in buffers]) if buffers else None)

    comm.create_comm = Comm
    import forsale_widgets

    return str(forsale_widgets.app().model_id)


def receive(message: str, buffers: Any) -> None:
    content = json.loads(message)
    if line := comm.get_comm_manager().comms.get(content["comm_id"]):  # its page may have closed meanwhile
        line.handle_msg({"content": content, "buffers": [buffer.to_memoryview() for buffer in buffers]})
