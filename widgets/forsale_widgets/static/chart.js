// Draws a Vega-Lite chart and tells the kernel how much room there is. Vega itself comes once per page: see live.py.

// Where each output has its own frame, nothing loads Vega's carrier until it is asked for.
function vegaLoaded(model) {
  return new Promise((ready, failed) => {
    addEventListener("ff-vega", ready, { once: true });
    model.widget_manager.get_model(model.get("vega").replace("IPY_MODEL_", "")).catch(failed);
  });
}

function render({ model, el }) {
  el.classList.add("ff-chart");
  let shown = null;
  let latest = 0;
  const note = Object.assign(document.createElement("p"), { className: "ff-note", role: "status", textContent: model.get("note") });

  async function draw() {
    const turn = ++latest;
    const text = model.get("spec");
    if (!text) return el.querySelector(".vega-embed")?.remove();
    // Drawn off the page and then swapped in, so nothing flickers or jumps.
    const holder = document.createElement("div");
    let made = null;
    try {
      if (!globalThis.forsaleFurnaceVega) await vegaLoaded(model);
      if (turn !== latest) return;
      const spec = JSON.parse(text);
      delete spec.usermeta;
      made = await forsaleFurnaceVega(holder, spec, { renderer: "svg", actions: false, tooltip: { theme: "ff" } });
      made.view.addEventListener("click", (_, item) => {
        const fields = Object.entries(item?.datum ?? {}).filter(([, value]) => typeof value !== "object");
        if (fields.length) model.send({ clicked: Object.fromEntries(fields) });
      });
    } catch (error) {
      holder.className = "ff-alert";
      holder.textContent = model.get("failure").replace("{reason}", () => error.message);
    }
    if (turn !== latest) return made?.finalize();
    shown?.finalize();
    shown = made;
    document.getElementById("vg-tooltip-element")?.classList.remove("visible");
    el.replaceChildren(holder);
  }

  // Python may be waiting to hear that the page is painted: see `soon` in live.py.
  let timer;
  function tell() {
    el.closest(".ff-worked")?.style.setProperty("--chart", `${el.offsetHeight}px`); // a lesson leaves it that room
    clearTimeout(timer);
    timer = setTimeout(() => {
      const room = Math.floor(el.clientWidth / 10) * 10;
      if (!room) return;
      if (model.get("waits")) return model.send({ room });
      if (room === model.get("room")) return;
      model.set("room", room);
      model.save_changes();
    }, 80);
  }

  function wait() {
    const waits = model.get("waits") > 0;
    el.classList.toggle("ff-waits", waits);
    if (waits && !el.firstChild) el.append(note);
    if (!waits && !model.get("spec")) note.remove();
    if (waits) tell();
  }

  const sizes = new ResizeObserver(tell);
  sizes.observe(el);
  model.on("change:spec", draw);
  model.on("change:waits", wait);
  model.on("msg:custom", ({ reveal }) => reveal && setTimeout(() => el.scrollIntoView({ block: "nearest" }), 100));
  wait();
  draw();

  return () => {
    latest++;
    clearTimeout(timer);
    sizes.disconnect();
    shown?.finalize();
  };
}
