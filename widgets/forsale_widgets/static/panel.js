// A panel's error line, and its word on the connection. All is set as text, so no markup in it runs.

const made = (tag, className, more) => Object.assign(document.createElement(tag), { className }, more);

function render({ model, el }) {
  const [line, veil, note] = [made("div", "ff-alert"), made("div", "ff-veil"), made("div", "ff-connection")];
  for (const part of [line, note]) part.setAttribute("role", "alert");
  el.classList.add("ff-alert-holder");
  veil.append(note);
  el.append(line, veil);
  const show = () => (line.textContent = model.get("message"));
  show();
  model.on("change:message", show);
  line.onclick = () => {
    if (!el.parentElement.matches(".ff-board") || String(getSelection())) return;
    model.set("message", "");
    model.save_changes();
  };

  // The panel's own element is Jupyter's, and can be reached only once this one has been laid out in it.
  const placed = new ResizeObserver(() => el.parentElement?.setAttribute("lang", el.lang));
  placed.observe(el);

  const stopWatching = watchConnection(model, (state) => {
    const [words, isNotebook] = [model.get("words"), Boolean(el.closest(".jp-NotebookPanel"))];
    const isCutOff = state === "lost" || state === "gone";
    el.parentElement?.classList.toggle("ff-cut-off", isCutOff);
    veil.dataset.state = state;
    const start = el.closest("[data-ff-starts]")?.dataset.ffStarts; // the kit's JupyterLab can start its notebooks
    note.textContent = words[state === "gone" && isNotebook ? `gone-in-${start ? "course" : "notebook"}` : state] ?? "";
    const offer = (textContent, onclick) => note.append(made("button", "jupyter-button", { textContent, onclick }));
    if (isCutOff && !isNotebook) offer(words.reload, () => location.reload());
    if (state === "gone" && start) offer(start, () => el.dispatchEvent(new Event("ff-start", { bubbles: true })));
    keepInView();
  });

  // A lesson can be taller than the window.
  function keepInView() {
    if (!el.parentElement?.matches(".ff-cut-off")) return;
    const { top, bottom } = veil.getBoundingClientRect();
    const middle = (Math.max(top, 90) + Math.min(bottom, innerHeight)) / 2 - top;
    const lowest = Math.max(0, bottom - top - note.offsetHeight);
    note.style.setProperty("--top", `${Math.min(Math.max(0, middle - note.offsetHeight / 2), lowest)}px`);
  }

  // The veil stops the pointer, and this the keys. Jupyter would keep their messages, and send them all later.
  function hold(event) {
    const isWithin = el.parentElement?.matches(".ff-cut-off") && el.parentElement.contains(event.target);
    const leaves = !isComposing(event) && (/^(Tab|Escape|F\d+)$/.test(event.key) || event.ctrlKey || event.metaKey);
    if (!isWithin || event.target.closest(".ff-veil") || (event.type === "keydown" && leaves)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // JupyterLab's shortcuts (`d d` deletes the cell) fire unless the focused element itself opts out. Saving is let by.
  function shield(event) {
    const { target, key, ctrlKey, metaKey } = event;
    const saves = !isComposing(event) && (ctrlKey || metaKey) && key.toLowerCase() === "s";
    if (target.closest?.(".ff-panel")) target.toggleAttribute("data-lm-suppress-shortcuts", !saves);
  }

  const listening = new AbortController();
  const early = { capture: true, signal: listening.signal };
  addEventListener("keydown", shield, early); // the window hears it before JupyterLab does
  for (const [type, listener] of Object.entries({ click: hold, keydown: hold, scroll: keepInView })) {
    document.addEventListener(type, listener, early);
  }
  return () => (listening.abort(), placed.disconnect(), stopWatching());
}
