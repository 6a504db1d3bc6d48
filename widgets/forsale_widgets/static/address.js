// Keeps the app's place in the address and the browser's history. In a notebook the address is JupyterLab's.
function render({ model, el }) {
  const listening = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal: listening.signal });
  listen("click", (event) => {
    const link = event.target.closest?.("a[href*='.ipynb']");
    if (!link || !el.parentElement?.contains(link)) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ link: link.getAttribute("href"), rule: link.dataset.rule ?? "" });
  });
  if (!document.getElementById("rendered_cells")) return () => listening.abort();

  const path = () => location.hash.slice(1);
  let waiting = null; // while the browser is on its way back, the places that the app has gone to since
  function arrive() {
    const places = waiting;
    waiting = null;
    if (places) return places.forEach(go);
    el.classList.add("ff-arriving");
    model.send({ path: path(), kept: history.state?.kept ?? {} });
  }
  function go(place) {
    if (waiting) return void waiting.push(place);
    const { from, to, kept, is_new } = place;
    if (from !== path()) return; // the user has gone elsewhere meanwhile
    el.classList.remove("ff-arriving");
    const [before, address] = [history.state?.before, to ? `#${to}` : location.pathname + location.search];
    if (is_new || to.startsWith("learn/")) el.closest("#rendered_cells")?.scrollTo(0, 0); // Voilà's page scrolls there
    if (is_new) history.pushState({ kept, before: from }, "", address);
    // A place that closes, such as a card, leaves no dead step in the history.
    else if (to !== from && to === before) (waiting = [{ ...place, from: to }]), history.back();
    else history.replaceState({ kept, before }, "", address);
  }
  model.on("msg:custom", go);
  if (path()) arrive();
  listen("popstate", arrive);
  return () => listening.abort();
}
