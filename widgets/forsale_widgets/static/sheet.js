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
}

export default { render };
