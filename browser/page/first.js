// Runs before all else, in syntax that any browser reads. One that cannot run the kit is told so, in place of a wait.
try {
  new RegExp("(?<=a)"); // this and the next, a module with a vector type, came with iOS 16.4
  new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]));
  new WebAssembly.Tag({ parameters: [] });
} catch (_) {
  // Nothing after <plaintext> is run.
  document.write(
    '<p role="alert" style="margin: 16px; font: 16px/1.5 sans-serif">' + (TOO_OLD[navigator.language.split("-")[0]] || TOO_OLD.en) + "</p><plaintext hidden>"
  );
}
