// Shows the HTML that Python sends and reports clicks. It knows no rule.

// Patch in place, so that the focus and the log's scroll position survive a move.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE || old.nodeName === "svg") {
    return old.replaceWith(fresh);
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  const keyed = (parent) => new Map([...parent.childNodes].map((node, n) => [node.dataset?.key ?? n, node]));
  const [had, wanted] = [keyed(old), keyed(fresh)];
  for (const [key, node] of had) if (!wanted.has(key)) node.remove();
  let place = old.firstChild;
  for (const [key, node] of wanted) {
    const kept = had.get(key);
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
    if (kept) patch(kept, node);
  }
}

function render({ model, el }) {
  el.classList.add("ff-table");
  const root = Object.assign(document.createElement("div"), { className: "ff-layout" });
  const voice = Object.assign(document.createElement("div"), { className: "ff-voice" });
  voice.setAttribute("aria-live", "polite");
  el.append(root, voice);
  let timer;

  const send = (key, repeats) => model.send({ key, turn: repeats ? null : model.get("shown").turn });
  const choices = () => [...root.querySelectorAll(".ff-choice")];

  function draw() {
    const shown = model.get("shown");
    const hadFocus = root.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = shown.html;
    patchChildren(root, template.content);
    el.dataset.turn = shown.turn;
    if (voice.textContent !== shown.spoken) voice.textContent = shown.spoken ?? "";
    if (hadFocus && !root.contains(document.activeElement)) {
      const open = choices().filter((choice) => !choice.hasAttribute("aria-disabled"));
      (open.find((choice) => choice.matches(".ff-primary")) ?? open[0])?.focus({ preventScroll: true });
    }
    const log = root.querySelector(".ff-log");
    const current = log?.querySelector(".ff-current");
    if (log) log.scrollTop = current ? current.offsetTop - log.clientHeight / 2 : log.scrollHeight;
    clearTimeout(timer);
    const due = root.querySelector("[data-timer]")?.dataset;
    if (due) timer = setTimeout(() => send(due.key), due.timer);
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest(".ff-choice, .ff-log li[data-key]");
    const repeats = target?.hasAttribute("data-repeats");
    // The table may have moved on between the two halves of a double click.
    if (target && (repeats || event.detail < 2)) send(target.dataset.key, repeats);
  });

  function tip(event) {
    const line = root.querySelector(".ff-tip");
    const meant = event.type === "focusin" ? event.target.matches(":focus-visible") : event.pointerType === "mouse";
    const words = meant && event.target.closest(".ff-choice")?.getAttribute("aria-description");
    if (words) line?.setAttribute("data-tip", words);
    else line?.removeAttribute("data-tip");
  }
  for (const type of ["pointerover", "pointerleave", "focusin"]) root.addEventListener(type, tip);

  root.addEventListener("keydown", (event) => {
    const all = choices();
    const at = all.indexOf(event.target);
    if (at < 0) return;
    if (event.repeat && event.key === "Enter" && !event.target.hasAttribute("data-repeats")) event.preventDefault();
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    all.at((at + step) % all.length).focus();
  });

  draw();
  model.on("change:shown", draw);
  // The first drawing comes before the table has a size, so the log could not scroll then.
  const sized = new ResizeObserver(() => root.offsetWidth && (sized.disconnect(), draw()));
  sized.observe(root);
  return () => (clearTimeout(timer), sized.disconnect());
}

export default { render };
