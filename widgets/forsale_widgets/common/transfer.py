"""Buttons that move a file or a text between the kernel and the user's own computer."""

from collections.abc import Callable

import traitlets

from forsale_furnace.rules.language import tr

from .panel import KitWidget, script


class _FileButton(KitWidget):
    _esm = script("transfer.js")
    label = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int(0).tag(sync=True)  # above 0, the button asks for a file


class Download(_FileButton):
    """A download button. A click calls `pressed`, which must make the file and pass it to `deliver`."""

    ready_label = traitlets.Unicode(tr("The file is ready: save it")).tag(sync=True)

    def __init__(self, label: str, pressed: Callable[[], object]) -> None:
        super().__init__(label=label)
        self.on_msg(lambda *_: pressed())

    def deliver(self, name: str, content: bytes) -> None:
        self.send({"name": name}, [content])


class Copy(KitWidget):
    """Shows a text beside a button that copies it. Without a text it is hidden."""

    _esm = script("copy.js")
    label, text = traitlets.Unicode().tag(sync=True), traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict({"copied": tr("Copied ✓"), "selected": tr("Selected: copy it")}).tag(sync=True)


class Upload(_FileButton):
    """An upload button. It sends at most `most_bytes` + 1 bytes, since a huge file would drop the connection."""

    def __init__(self, label: str, received: Callable[[bytes], object], most_bytes: int) -> None:
        super().__init__(label=label, most_bytes=most_bytes)
        self.on_msg(lambda _widget, _content, buffers: received(bytes(buffers[0]) if buffers else b""))
