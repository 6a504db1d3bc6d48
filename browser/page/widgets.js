// Jupyter's own widgets, talking to a worker instead of a kernel.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import "anywidget";

const MODULES = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls, anywidget: globalThis.anywidget(base) };

class Manager extends ManagerBase {
  loadClass = async (name, module) => MODULES[module][name];
}

// `asking` hears how many messages Python has yet to answer.
export function connect(worker, asking) {
  const manager = new Manager();
  const lines = new Map(); // by a widget's id
  const unanswered = new Map();
  let sent = 0;

  function lineTo(comm_id) {
    const hear = (type) => (listener) => void (line[type] = listener);
    const line = {
      comm_id,
      on_msg: hear("comm_msg"),
      on_close: hear("comm_close"),
      close() {},
      send(data, callbacks, _metadata, buffers = []) {
        const id = String(++sent);
        unanswered.set(id, callbacks);
        asking(unanswered.size);
        worker.postMessage({ id, message: JSON.stringify({ comm_id, data }), buffers });
        return id;
      },
    };
    return line;
  }

  function receive({ message, buffers = [], answering }) {
    const { type, content, metadata } = JSON.parse(message);
    const views = buffers.map((bytes) => new DataView(bytes.buffer));
    const jupyters = { content, metadata, buffers: views, parent_header: { msg_id: answering } };
    const id = content.comm_id;
    if (type === "comm_open") {
      const line = lineTo(id);
      lines.set(id, manager.handle_comm_open(line, jupyters).then(() => line));
    } else {
      lines.get(id)?.then((line) => line[type](jupyters)); // in order, and only once its model is there
      if (type === "comm_close") lines.delete(id);
    }
  }

  worker.addEventListener("message", ({ data }) => {
    if (data.message) receive(data);
    if (!data.answered) return;
    // A widget holds its next change back until the last one is done with.
    unanswered.get(data.answered)?.iopub?.status?.({ content: { execution_state: "idle" } });
    unanswered.delete(data.answered);
    asking(unanswered.size);
  });

  return async (id, place) => Widget.attach((await manager.create_view(await manager.get_model(id))).luminoWidget, place);
}
