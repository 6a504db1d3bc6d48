// What a framed table needs of a script: its size, the scale of its pieces, and full screen. It precedes table.js.

const SCALES = [0.34, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2];
const fitted = new WeakMap(); // for each box, what it held and how large it was when it got its scale

// Give each box of pieces the largest scale at which they all show. The style sheet says which boxes there are.
function fitPieces(root) {
  const searches = [];
  for (const box of root.querySelectorAll(".ff-pieces, .ff-group")) {
    const style = getComputedStyle(box);
    const isBox = style.overflowY === "auto" && style.display !== "contents";
    const arts = isBox ? [...box.querySelectorAll(".ff-art")].map((art) => art.getAttribute("style")) : [];
    const words = isBox ? [...box.querySelectorAll("div > .ff-under")].map((under) => under.textContent) : [];
    const load = isBox && [box.offsetWidth, box.offsetHeight, ...arts, ...words].join();
    if (load === (fitted.get(box) ?? false)) continue;
    fitted.set(box, load);
    const most = Number(style.getPropertyValue("--most"));
    if (isBox) searches.push({ box, low: 0, high: SCALES.findLastIndex((scale) => scale <= most) });
    else box.style.removeProperty("--fit");
  }
  for (const { box } of searches) box.classList.add("ff-fitting");
  // All boxes are searched at once, so each step costs one layout. Most fit at their largest, which is tried first.
  for (let open = searches, first = true; open.length; open = open.filter(({ low, high }) => low < high), first = false) {
    for (const search of open) {
      search.tried = first ? search.high : Math.ceil((search.low + search.high) / 2);
      search.box.style.setProperty("--fit", SCALES[search.tried]);
    }
    for (const search of open) {
      const { box, tried } = search;
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) search.low = tried;
      else search.high = tried - 1;
    }
  }
  for (const { box, low } of searches) {
    box.style.setProperty("--fit", SCALES[low]);
    box.classList.remove("ff-fitting");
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

