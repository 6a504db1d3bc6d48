// Leads from an English page to the reader's language, and remembers the switch. TWINS has this page's translations.
{
  const KEY = "forsale-furnace language";
  const twin = (code) => new URL(TWINS[code], location.href).href;
  const go = (code) => location.replace(twin(code) + location.search + location.hash);
  let wanted = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in TWINS);
  try {
    wanted = localStorage.getItem(KEY) || wanted;
  } catch (_) {
    if (wanted && document.referrer.startsWith(twin(wanted))) wanted = "en"; // the reader has just switched
  }
  if (document.documentElement.lang === "en" && wanted !== "en" && wanted in TWINS) go(wanted);
  addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-language]");
    if (!link) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Offline, a page that was never fetched must not become the choice.
    if (!(await fetch(twin(link.dataset.language)).catch(() => ({}))).ok) return alert(link.dataset.offline);
    try {
      localStorage.setItem(KEY, link.dataset.language);
    } catch (_) {}
    go(link.dataset.language);
  }, true);
}
