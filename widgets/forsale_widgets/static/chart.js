// Draws a Vega-Lite chart and tells the kernel how much room there is. Vega itself comes once per page: see vega.py.

function vega() {
  const shelf = (globalThis.forsaleFurnaceVega ??= {});
  return shelf.embed ? Promise.resolve(shelf.embed) : new Promise((ready) => (shelf.waiting ??= []).push(ready));
}

function render({ model, el }) {
  el.classList.add("ff-chart");
  let shown = null;
  let latest = 0;

  async function draw() {
    const turn = ++latest;
    const text = model.get("spec");
    if (!text) return;
    const embed = await vega();
    if (turn !== latest) return;
    // Drawn off the page and then swapped in, so nothing flickers or jumps.
    const holder = document.createElement("div");
    let made = null;
    try {
      const spec = JSON.parse(text);
      delete spec.usermeta;
      made = await embed(holder, spec, { renderer: "svg", actions: false, tooltip: { theme: "ff" } });
      made.view.addEventListener("click", (_, item) => {
        const fields = Object.entries(item?.datum ?? {}).filter(([, value]) => typeof value !== "object");
        if (fields.length) model.send({ clicked: Object.fromEntries(fields) });
      });
    } catch (error) {
      holder.className = "ff-alert";
      holder.textContent = `The chart could not be drawn: ${error.message}`;
    }
    if (turn !== latest) return made?.finalize();
    shown?.finalize();
    shown = made;
    document.getElementById("vg-tooltip-element")?.classList.remove("visible");
    el.replaceChildren(holder);
  }

  let timer;
  const sizes = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const room = Math.floor(el.clientWidth / 10) * 10;
      if (!room || room === model.get("room")) return;
      model.set("room", room);
      model.save_changes();
    }, 80);
  });
  sizes.observe(el);
  model.on("change:spec", draw);
  draw();

  return () => {
    latest++;
    clearTimeout(timer);
    sizes.disconnect();
    shown?.finalize();
  };
}
