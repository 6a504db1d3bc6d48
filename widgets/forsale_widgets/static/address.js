// Keeps the app's place in the address and the browser's history. In a notebook the address is JupyterLab's.
function render({ model, el }) {
  if (!document.body.dataset.voila) return;
  const path = () => location.hash.slice(1);
  function arrive() {
    el.classList.add("ff-arriving");
    model.send({ path: path(), kept: history.state?.kept ?? {} });
  }
  model.on("msg:custom", ({ from, to, kept, is_new }) => {
    if (from !== path()) return; // the user has gone elsewhere meanwhile
    el.classList.remove("ff-arriving");
    history[is_new ? "pushState" : "replaceState"]({ kept }, "", to ? `#${to}` : location.pathname + location.search);
    if (is_new) scrollTo(0, 0);
  });
  if (path()) arrive();
  addEventListener("popstate", arrive);
  return () => removeEventListener("popstate", arrive);
}

export default { render };
