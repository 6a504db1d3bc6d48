"""Patch JupyterLite's widget messages, so that None is sent as JavaScript's null and null arrives as None."""

from typing import Any

import comm
import pyodide_kernel.comm
from pyodide.ffi import jsnull


def _swapped(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value


class _Comm(pyodide_kernel.comm.Comm):
    def publish_msg(self, msg_type: str, data: Any = None, **rest: Any) -> None:
        super().publish_msg(msg_type, _swapped(data or {}, None, jsnull), **rest)

    def handle_msg(self, msg: dict[str, Any]) -> None:
        super().handle_msg(msg | {"content": _swapped(msg["content"], jsnull, None)})


comm.create_comm = _Comm
