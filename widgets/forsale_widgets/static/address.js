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

  ({ lang: document.documentElement.lang, title: document.title } = model.get("page"));
  listen("click", (event) => {
    const { language } = event.target.closest?.("a[data-language]")?.dataset ?? {};
    if (language) event.preventDefault(), model.send({ language });
  });
  const path = () => location.hash.slice(1);
  let waiting = null; // while the browser is on its way back, the places that the app has gone to since
  let shown; // the state and the address of the step on show. An open drawer is a step, with the `page` of the one before
  function arrive() {
    const [places, kept] = [waiting, history.state?.kept ?? {}];
    waiting = null;
    if (places) return places.forEach((place, n) => go(n ? place : { ...place, from: path() }));
    if (shown && shown.state.page === history.state?.page) {
      // Another game may have begun since this step was made.
      history.replaceState({ ...shown.state, kept: { ...shown.state.kept, drawer: kept.drawer } }, "", shown.address);
      return model.send({ drawer: kept.drawer ?? "" });
    }
    shown = null;
    el.classList.add("ff-arriving");
    model.send({ path: path(), kept });
  }
  function go(place) {
    if (waiting) return void waiting.push(place);
    const { from, to, kept, is_new } = place;
    if (from !== path()) return; // the user has gone elsewhere meanwhile
    el.classList.remove("ff-arriving");
    const { before, page = Math.random(), kept: { drawer } = {} } = history.state ?? {};
    // A place that closes, such as a card or a drawer, leaves no dead step in the history.
    const closes = drawer ? !kept.drawer : to !== from && to === before;
    if (closes && !is_new) return (waiting = [place]), history.back();
    if (is_new || (!shown && to.startsWith("learn/"))) el.closest("#rendered_cells")?.scrollTo(0, 0); // Voilà's page scrolls there
    const state = is_new ? { kept, before: from, page: Math.random() } : { kept, before, page };
    shown = { state, address: to ? `#${to}` : location.pathname + location.search };
    history[is_new || (kept.drawer && !drawer) ? "pushState" : "replaceState"](state, "", shown.address);
  }
  model.on("msg:custom", (message) => (message.reload ? location.reload() : go(message)));
  if (path()) arrive();
  listen("popstate", arrive);
  return () => listening.abort();
}
