// Shows the HTML that Python sends and reports clicks. It knows no rule.

// Patch in place, so that the focus and the log's scroll position survive a move.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  if (old.nodeName === "svg" && !fresh.hasChildNodes() && !fresh.hasAttributes()) return;
  const isOurs = (name) => name === "data-open" || (name === "style" && old.matches(BOXES));
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  if (!old.firstChild) return old.append(...fresh.childNodes);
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

const TOUCH = matchMedia("(pointer: coarse)");

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  if (TOUCH.matches) for (const said of template.content.querySelectorAll("[data-touch]")) said.textContent = said.dataset.touch;
  return template.content;
}

const drawn = new WeakMap(); // for each drawing, the text that it was made from

// Most of a table is drawings that have not changed. Comparing their text spares parsing them.
function show(root, parts) {
  const isDrawing = (part) => part.startsWith("<svg");
  const drawings = parts.filter(isDrawing);
  patchChildren(root, parsed(parts.map((part) => (isDrawing(part) ? "<svg></svg>" : part)).join("")));
  root.querySelectorAll("svg").forEach((drawing, n) => {
    if (drawn.get(drawing) !== drawings[n]) patch(drawing, parsed(drawings[n]).firstChild);
    drawn.set(drawing, drawings[n]);
  });
}

function render({ model, el }) {
  const framed = model.get("framed");
  el.classList.add("ff-table", framed ? "ff-framed" : "ff-flowing");
  el.classList.toggle("ff-windowed", !document.fullscreenEnabled && !el.showPopover); // an iPhone before iOS 17
  const root = Object.assign(document.createElement("div"), { className: "ff-layout", tabIndex: -1 });
  const voice = Object.assign(document.createElement("div"), { className: "ff-voice", ariaLive: "polite" });
  el.append(root, voice);
  const scales = new Map();
  let serial, parts, timer, focused, stopFollowing, letSleep, wasClicked;

  function send(key, repeats) {
    if (!el.closest(".ff-cut-off")) model.send({ key, turn: repeats ? null : Number(el.dataset.turn) });
  }
  const isLesson = () => el.closest(".ff-lesson");
  const choices = () => [...root.querySelectorAll(".ff-choice")].filter((choice) => choice.offsetWidth);

  // The focus stays with the decision. While there is none to make, it waits on the table itself.
  function refocus() {
    const open = choices().filter((choice) => !choice.matches("[aria-disabled], .ff-journal *, .ff-offer *, .ff-corner"));
    const same = open.find((choice) => choice.dataset.key === focused);
    (same ?? open.find((choice) => choice.matches(".ff-primary")) ?? open[0] ?? root).focus({ preventScroll: true });
  }

  function arrange() {
    if (stopFollowing && root.firstChild) fitPieces(root, scales);
    if (framed) fitWords(root), fitHint(root);
    if (isLesson() && root.offsetWidth) fitLesson(el);
    const log = root.querySelector(".ff-log");
    const current = log?.querySelector(".ff-current");
    if (log) log.scrollTop = current ? current.offsetTop - (log.clientHeight - current.offsetHeight) / 2 : log.scrollHeight;
  }

  function unfold(part) {
    const open = root.querySelector("[data-open]");
    open?.removeAttribute("data-open");
    if (part !== open) part?.setAttribute("data-open", "");
  }

  function draw() {
    const shown = model.get("shown");
    if (shown.serial === serial) return;
    // A number stands for a part of the table before. Without that one, ask for the whole.
    const isComplete = shown.serial === serial + 1 || shown.parts.every((part) => typeof part === "string");
    if (!isComplete || (framed && serial === undefined)) model.send({ has: isComplete });
    if (!isComplete) return;
    [serial, parts] = [shown.serial, shown.parts.map((part) => (typeof part === "string" ? part : parts[part]))];
    const hadFocus = root.contains(document.activeElement);
    if (hadFocus) focused = document.activeElement.dataset.key ?? focused;
    const isNewTurn = el.dataset.turn !== String(shown.turn);
    if (isNewTurn) unfold(null);
    const lines = root.querySelector(".ff-lines");
    show(root, parts);
    el.dataset.turn = shown.turn;
    if (!framed) el.classList.toggle("ff-charted", Boolean(root.querySelector('[data-key="button:chart"]')));
    if (voice.textContent !== shown.spoken) voice.textContent = shown.spoken ?? "";
    arrange();
    const areLinesNew = lines !== root.querySelector(".ff-lines");
    if (isNewTurn || areLinesNew || !root.querySelector(".ff-step")) root.querySelector(".ff-prompt")?.scrollTo(0, 0);
    if (isNewTurn) root.querySelector(".ff-buttons")?.scrollTo(0, 0);
    if (hadFocus && areLinesNew) root.querySelector(".ff-on-top")?.closest(".ff-board").scrollIntoView({ block: "nearest" });
    if (wasClicked && isLesson()) el.scrollIntoView({ block: el.offsetHeight > innerHeight ? "start" : "nearest" });
    wasClicked = false;
    if (hadFocus && (document.activeElement === root || !root.contains(document.activeElement))) refocus();
    clearTimeout(timer);
    const due = root.querySelector("[data-timer]")?.dataset;
    if (due) timer = setTimeout(() => send(due.key), due.timer);
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest(".ff-choice, .ff-log li[data-key]");
    const repeats = target?.hasAttribute("data-repeats");
    // The table may have moved on between the two halves of a double click.
    if (event.detail > 1 && !repeats) return;
    if (target?.dataset.key === "button:chart") return el.parentElement.scrollIntoView({ block: "end" });
    wasClicked = Boolean(target);
    if (target) send(target.dataset.key, repeats);
    else if (event.target.closest(".ff-full-screen")) toggleFullScreen(el.closest(".ff-board"));
    else unfold(event.target.closest("[data-unfolds]")), arrange();
  });

  function tip(event) {
    const line = root.querySelector(".ff-journal") ?? root.querySelector(".ff-tip");
    const meant = event.type === "focusin" ? event.target.matches(":focus-visible") : event.pointerType === "mouse";
    const words = meant && event.target.closest(".ff-choice")?.getAttribute("aria-description");
    if (words) line?.setAttribute("data-tip", words);
    else line?.removeAttribute("data-tip");
  }
  for (const type of ["pointerover", "pointerleave", "focusin"]) root.addEventListener(type, tip);

  root.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("[data-unfolds]"))) {
      return unfold(event.key === "Enter" ? event.target : null), arrange();
    }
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
  let width;
  const sizes = new ResizeObserver(() => {
    if (framed && root.offsetWidth) stopFollowing ??= followTheView(el.closest(".ff-board"));
    if (stopFollowing) letSleep ??= keepAwake(model, el.closest(".ff-board"));
    // A lesson changes its own height, so only a new width is news.
    if (framed) arrange();
    else if (width !== root.offsetWidth) requestAnimationFrame(arrange);
    width = root.offsetWidth;
  });
  sizes.observe(root);
  return () => (clearTimeout(timer), sizes.disconnect(), stopFollowing?.(), letSleep?.());
}
