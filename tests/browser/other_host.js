// One output's frame in other_host.py.

// Both bundles are written for the classic notebook. What needs more of it than this fails, and is not missed.
window.Jupyter = { version: "6.5.0" };
window.requirejs = (_names, ready) => void Promise.resolve().then(ready).catch(() => {});
window.requirejs.config = () => {};

async function load(src, ...needs) {
  let made;
  window.define = (_names, make) => (made = make(...needs));
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src, onload })));
  return made;
}

const signal = { connect() {} };
export const KERNEL = {
  id: "a-kernel",
  status: "idle",
  connectionStatus: "connected",
  serverSettings: { baseUrl: `${location.origin}/`, wsUrl: "NO_ADDRESS" },
  anyMessage: signal,
  statusChanged: signal,
  connectionStatusChanged: signal,
  disposed: signal,
};

export async function show({ id, hasKernel }) {
  const jupyters = await load("widgets.js", { uri: "widgets.js" });
  jupyters.load_ipython_extension(); // for its styles
  const classes = { ...jupyters, ...(await load("anywidget.js", jupyters)) };
  const [models, listeners, counts, known] = [{}, {}, {}, new Set([id])];

  function read(text) {
    for (const [, referred] of text.matchAll(/IPY_MODEL_(\w+)/g)) known.add(referred);
    return JSON.parse(text);
  }

  async function makeModel(model_id) {
    if (!known.has(model_id)) throw new Error("This output does not refer to that model.");
    const sent = (await sentSince({ [model_id]: 0 }))[model_id];
    const state = Object.assign({}, ...sent.map((text) => read(text).state));
    const comm = {
      on_msg: (listener) => ((listeners[model_id] = listener), (counts[model_id] ??= sent.length)),
      on_close() {},
      send(data, callbacks) {
        toPython(model_id, data).then(() => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } }));
        return "";
      },
    };
    const Model = classes[state._model_name];
    return new Model(await Model._deserialize_state(state, manager), { model_id, comm, widget_manager: manager });
  }

  const manager = {
    kernel: hasKernel ? KERNEL : undefined,
    get_model: (model_id) => (models[model_id] ??= makeModel(model_id)),
    callbacks: () => ({}),
    inline_sanitize: (html) => html,
    async create_view(model, options = {}) {
      const view = new classes[model.get("_view_name")]({ model, options });
      await view.render();
      return view;
    },
  };

  const { luminoWidget } = await manager.create_view(await manager.get_model(id));
  luminoWidget.constructor.attach(luminoWidget, document.body);

  (async function follow() {
    for (const [model_id, sent] of Object.entries(await sentSince(counts))) {
      counts[model_id] += sent.length;
      for (const data of sent.map(read)) {
        if (data.method !== "echo_update") listeners[model_id]({ content: { data }, buffers: [] });
      }
    }
    setTimeout(follow, 50);
  })();
}
