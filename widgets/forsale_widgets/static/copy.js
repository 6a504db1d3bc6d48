// A text with a button that copies it. `navigator.clipboard` is missing on plain http, so the text is selected and copied.
function render({ model, el }) {
  const field = Object.assign(document.createElement("textarea"), { readOnly: true, wrap: "off" });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button mod-primary" });
  field.setAttribute("aria-label", model.get("label"));
  el.classList.add("ff-copy");
  el.append(field, button);
  function show() {
    [field.value, button.textContent] = [model.get("text"), model.get("label")];
    el.classList.toggle("ff-empty", !field.value);
  }
  button.onclick = () => {
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, field.value.length);
    button.textContent = model.get("words")[document.execCommand("copy") ? "copied" : "selected"];
  };
  field.onblur = ({ relatedTarget }) => relatedTarget === button || (button.textContent = model.get("label"));
  model.on("change:text", show);
  show();
}
