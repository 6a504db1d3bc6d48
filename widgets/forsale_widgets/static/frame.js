// What a table needs of a script: its size, the scale of its pieces, a screen that stays on, and full screen. It precedes table.js.

const SCALES = [0.34, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2];
const WORD_SIZES = [0.9, 0.8, 0.72, 0.64];
const BOXES = ".ff-pieces, .ff-group"; // those of them that the style sheet lets scroll

const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
const widthOf = (art) => parseFloat(art.style.getPropertyValue("--width"));
function scale(box, step) {
  const style = step === undefined ? "" : `--fit: ${SCALES[step]}`;
  if ((box.getAttribute("style") ?? "") !== style) box.setAttribute("style", style);
}

// Give each box of pieces the largest scale at which they all show. Each try costs a layout. So `known` has the scale
// that a box had when the screen last looked alike, and it stands until the box overflows, grows or loses much.
function fitPieces(root, known) {
  const layout = root.firstChild.className.replace(" ff-hinted", ""); // a hint must not move the pieces
  const boxes = [...root.querySelectorAll(BOXES)].map((box) => {
    const key = [layout, box.closest(".ff-zone").dataset.key, box.className].join();
    scale(box, known.get(key)?.step);
    box.toggleAttribute("data-fitting", !known.has(key));
    return { box, key, last: known.get(key) };
  });
  const searches = [];
  for (const { box, key, last } of boxes) {
    const style = getComputedStyle(box);
    if (style.overflowY !== "auto" || !box.offsetWidth) {
      known.set(key, last ?? {});
      continue;
    }
    const most = SCALES.findLastIndex((each) => each <= Number(style.getPropertyValue("--most")));
    const least = SCALES.findIndex((each) => each >= Number(style.getPropertyValue("--least")));
    const size = [box.offsetWidth, box.offsetHeight, most].join();
    const load = [...box.querySelectorAll(".ff-art")].reduce((sum, art) => sum + widthOf(art), 0);
    const [step, fits] = [last?.step ?? SCALES.indexOf(1), !overflows(box)];
    if (last?.size === size && fits && load > 0.8 * last.load) continue;
    const [low, high] = fits ? [Math.min(step, most), most] : [least, Math.min(step - 1, most)];
    searches.push({ box, key, size, load, low, high, tried: high });
  }
  const undecided = ({ low, high }) => low < high;
  for (let open = searches.filter(undecided); open.length; open = open.filter(undecided)) {
    for (const { box, tried } of open) scale(box, tried), box.toggleAttribute("data-fitting", true);
    for (const search of open) {
      if (overflows(search.box)) search.high = search.tried - 1;
      else search.low = search.tried;
      search.tried = Math.ceil((search.low + search.high) / 2);
    }
  }
  for (const { box, key, size, load, low } of searches) {
    scale(box, low);
    known.set(key, { size, load, step: low });
  }
  for (const { box } of boxes) box.removeAttribute("data-fitting");
}

// A hint's other moves have their reasons on their pieces too. So their lines give way, then the note and the question.
function fitHint(root) {
  const prompt = root.querySelector(".ff-hinted .ff-prompt");
  if (!prompt) return;
  const spare = [".ff-words", ".ff-tip", ".ff-lines li + li"].flatMap((part) => [...prompt.querySelectorAll(part)]);
  for (const part of [prompt, ...spare]) part.removeAttribute("data-tight");
  while (spare.length && overflows(prompt)) spare.pop().setAttribute("data-tight", "");
  prompt.toggleAttribute("data-tight", overflows(prompt));
}

// Words that lack room get smaller, and are not cut. Each step costs a layout, and most tables need none.
function fitWords(root) {
  let boxes = [...root.querySelectorAll(".ff-stage, .ff-title > span:last-child, .ff-piece.ff-choice > .ff-under")];
  for (const box of boxes) box.removeAttribute("style");
  const isCut = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
  for (const size of WORD_SIZES) {
    boxes = boxes.filter((box) => box.clientWidth && [box, ...box.children].some(isCut));
    for (const box of boxes) box.style.setProperty("--small", size);
  }
}

// Keep the board as high as the part of the window that shows the notebook. Gives a function that stops this.
function followTheView(board) {
  const view = board.closest(".jp-WindowedPanel-outer");
  if (!view) return () => {};
  const sizes = new ResizeObserver(() => view.clientHeight && board.style.setProperty("--view", `${view.clientHeight}px`));
  sizes.observe(view);
  // A board that comes up half in view is brought in whole, unless the user has begun to play on it.
  const timer = setTimeout(() => {
    const [box, seen] = [board.getBoundingClientRect(), view.getBoundingClientRect()];
    if (box.top > seen.top && box.top < seen.bottom - 80) board.scrollIntoView({ block: "nearest" });
  }, 300);
  board.addEventListener("pointerdown", () => clearTimeout(timer), { once: true });
  return () => (sizes.disconnect(), clearTimeout(timer));
}

// A lesson's table is as tall as it needs. Where that is more than the window shows, its pieces shrink.
function fitLesson(table) {
  const room = (table.closest(".jp-WindowedPanel-outer")?.clientHeight ?? innerHeight) - 8;
  for (const fit of [1, 0.9, 0.8, 0.7, 0.6]) {
    table.style.setProperty("--shrink", fit);
    if (table.offsetHeight <= room) break;
  }
}

// Hold a wake lock while the board asks for one and is in view. Gives a function that stops this.
function keepAwake(model, board) {
  let [isSeen, held] = [false, Promise.resolve()];
  function renew(lock) {
    if (!isSeen || document.hidden || !model.get("keeps_awake")) return lock?.release();
    return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
  }
  const follow = () => (held = held.then(renew).catch(() => {})); // a browser may refuse, as to save its battery
  const sight = new IntersectionObserver((seen) => ((isSeen = seen.at(-1).isIntersecting), follow()));
  sight.observe(board);
  model.on("change:keeps_awake", follow);
  board.addEventListener("click", follow); // Safari grants the first lock only after a tap
  document.addEventListener("visibilitychange", follow);
  return () => (sight.disconnect(), document.removeEventListener("visibilitychange", follow), (isSeen = false), follow());
}

async function toggleFullScreen(board) {
  if (document.fullscreenElement === board) return document.exitFullscreen();
  if (board.popover) return board.hidePopover();
  try {
    await board.requestFullscreen();
  } catch {
    // An iPhone has no full screen for a part of a page, but a popover fills its window.
    board.popover = "auto";
    board.ontoggle = ({ newState }) => newState === "closed" && (board.popover = null);
    board.showPopover();
  }
}
