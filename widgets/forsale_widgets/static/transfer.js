// A download or an upload button.
function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = model.get("label");
  el.style.margin = "0";
  el.append(button);

  if (model.get("most_bytes")) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    el.append(input);
    button.onclick = () => input.click();
    input.onchange = async () => {
      if (!input.files.length) return;
      const content = await input.files[0].slice(0, model.get("most_bytes") + 1).arrayBuffer();
      input.value = "";
      model.send({}, undefined, [content]);
    };
    return;
  }

  let asked = false; // one model may have several views, and only the one clicked saves
  button.onclick = () => {
    asked = true;
    model.send({});
  };
  model.on("msg:custom", ({ name }, buffers) => {
    if (!asked) return;
    asked = false;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}
