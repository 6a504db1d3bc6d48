// A page of the course may have its table below its words. Until that is in view, a button leads to it.
function leadDown(button) {
  const table = () => button.closest(".ff-course")?.querySelector(".ff-board, .ff-table");
  button.onclick = () => (table().scrollIntoView({ block: "nearest" }), look());
  function look() {
    const box = table()?.getBoundingClientRect();
    button.hidden = !box || box.bottom < innerHeight + 8 || box.top < 60;
  }
  const timer = setInterval(look, 200);
  return () => clearInterval(timer);
}

// Shows HTML from Python. A button marked `data-print` prints the page that it names, and nothing around it.
function render({ model, el }) {
  el.classList.add("ff-sheet");
  const show = () => (el.innerHTML = model.get("html"));
  show();
  model.on("change:html", show);
  el.addEventListener("click", ({ target }) => {
    if (!target.dataset.print) return;
    el.querySelector("iframe")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { srcdoc: target.dataset.print });
    frame.style.cssText = "position:absolute;width:0;height:0;border:0";
    frame.onload = () => frame.contentWindow.print();
    el.append(frame);
  });

  const down = el.querySelector(".ff-down");
  if (down) return leadDown(down);

  const hears = model.get("hears");
  if (!hears.length) return;
  const tell = (...news) => hears.includes(news[0]) && !el.closest(".ff-cut-off") && model.send({ news });
  // The kit's JupyterLab marks the cell that a link leads to, perhaps before this is drawn.
  function follow() {
    const cell = el.closest("[data-ff-rule]");
    if (!cell || !hears.includes("led_to")) return;
    tell("led_to", cell.dataset.ffRule);
    delete cell.dataset.ffRule;
  }
  let wasHidden = false;
  const sight = new IntersectionObserver((seen) => {
    const isSeen = seen.at(-1).isIntersecting;
    follow();
    if (isSeen && wasHidden) tell("seen");
    wasHidden = !isSeen;
  });
  sight.observe(el);
  document.addEventListener("ff-led", follow);
  return () => (sight.disconnect(), document.removeEventListener("ff-led", follow));
}
