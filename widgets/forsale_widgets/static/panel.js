// A panel's error line. The message is set as text, so no markup in it runs.
function render({ model, el }) {
  const line = document.createElement("div");
  line.className = "ff-alert";
  line.setAttribute("role", "alert");
  el.classList.add("ff-alert-holder");
  el.append(line);
  const show = () => (line.textContent = model.get("message"));
  show();
  model.on("change:message", show);

  // JupyterLab's shortcuts (`d d` deletes the cell) fire unless the focused element itself opts out.
  const shield = ({ target }) => {
    if (target.closest?.(".ff-panel")) target.setAttribute("data-lm-suppress-shortcuts", "true");
  };
  document.addEventListener("focusin", shield);
  return () => document.removeEventListener("focusin", shield);
}

export default { render };
