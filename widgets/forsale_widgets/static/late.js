// Precedes each widget's script, which gives `render`.
//
// anywidget waits 2 s for a script to load. On a busy machine it gives up, and from then on drops every message from
// Python, though the script does come. So then we take the messages past it, and ask for the state that was missed.
function initialize({ model }) {
  model.widget_manager.get_model(model.get("_own_id")).then(async (real) => {
    try {
      await real._handle_comm_msg({ content: { data: {} } });
    } catch {
      const plain = Object.getPrototypeOf(Object.getPrototypeOf(real));
      real.comm?.on_msg((message) => plain._handle_comm_msg.call(real, message));
      real.comm?.send({ method: "request_state" }, real.callbacks());
    }
  }).catch(console.warn);
}

export default { initialize, render };
