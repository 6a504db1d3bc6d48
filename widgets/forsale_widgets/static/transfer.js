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
  let unshared;

  // On an iPhone's home screen a download leads nowhere. Sharing needs a fresh tap, so a slow file takes a second one.
  async function share(file) {
    const error = await navigator.share({ files: [file] }).catch((error) => error);
    unshared = error?.name === "NotAllowedError" && file !== unshared ? file : undefined;
    button.textContent = model.get(unshared ? "ready_label" : "label");
    if (error && error.name !== "AbortError" && !unshared) download(file);
  }

  button.onclick = () => {
    if (unshared) return share(unshared);
    asked = true;
    model.send({});
  };
  model.on("msg:custom", ({ name }, buffers) => {
    if (!asked) return;
    asked = false;
    const file = new File(buffers, name);
    (navigator.standalone && navigator.canShare?.({ files: [file] }) ? share : download)(file);
  });
}

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
