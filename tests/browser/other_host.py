"""A mock of notebook hosts that cannot be run here, for widgets that live in the test's own process.

As in Colab, each output has a frame and a widget manager of its own, which gets only the models that the output refers
to. With `has_kernel`, the manager shows a kernel as VS Code's does: connected, but with no server or socket address.
"""

import json
from importlib.metadata import files
from pathlib import Path

import anywidget
from comm.base_comm import BaseComm
from lab import Tab

ADDRESS = "http://127.0.0.1/"  # answered within the browser, so nothing listens there
SCRIPTS = {
    # Jupyter's own models, views and styles, in the one bundle that ipywidgets installs.
    "widgets.js": next(file for file in files("widgetsnbextension") if file.name == "extension.js").locate(),
    "anywidget.js": Path(anywidget.__file__).parent / "nbextension" / "index.js",
    "host.js": Path(__file__).with_suffix(".js"),
}


class OtherHost:
    """Make it before the widgets, whose messages it keeps for the frames to fetch."""

    def __init__(self, lab, monkeypatch, has_kernel=False):
        self._comms, self._sent, self._has_kernel = {}, {}, has_kernel
        host = self

        class Comm(BaseComm):
            kernel = True  # without one, ipywidgets sends nothing

            def publish_msg(self, msg_type, data=None, **_rest):
                host._comms[self.comm_id] = self
                if msg_type != "comm_close":
                    host._sent.setdefault(self.comm_id, []).append(json.dumps(data))

        monkeypatch.setattr("comm.create_comm", Comm)
        lab.tabs.append(Tab(lab.browser, width=1366, height=768, reduced_motion="reduce"))
        self.page = lab.tabs[-1].page
        self.page.route(f"{ADDRESS}**", self._serve)
        self.page.expose_function("sentSince", self._sent_since)
        self.page.expose_function("toPython", lambda key, data: self._comms[key].handle_msg(_message(data)))
        self.page.goto(ADDRESS)

    def _serve(self, route):
        name = route.request.url.removeprefix(ADDRESS)
        if name in SCRIPTS:
            route.fulfill(path=SCRIPTS[name])
        elif name:
            route.abort()
        else:
            route.fulfill(content_type="text/html", body="<!doctype html><meta charset=utf-8><body>")

    def _sent_since(self, counts):
        return {key: self._sent[key][count:] for key, count in counts.items()}

    def times_sent(self, text):
        return sum(text in message for messages in self._sent.values() for message in messages)

    def show(self, widget):
        """Shows a widget as a new output, and returns its frame."""
        element = self.page.evaluate_handle(
            """src => new Promise((loaded) => {
                const frame = Object.assign(document.createElement("iframe"), { src, width: 1200, height: 700 });
                document.body.appendChild(frame).onload = () => loaded(frame);
            })""",
            ADDRESS,
        )
        frame = element.content_frame()
        frame.evaluate(
            "async options => (await import('/host.js')).show(options)",
            {"id": widget.model_id, "hasKernel": self._has_kernel},
        )
        return frame


def _message(data):
    return {"content": {"data": data}, "buffers": []}
