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

// A key that an input method takes is no shortcut. Safari ends the composition first, and marks the key only as 229.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

// By the language, a browser picks its glyphs and where to break a line.
export default { initialize, render: (view) => ((view.el.lang = view.model.get("_lang")), render(view)) };
