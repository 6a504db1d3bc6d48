// Starts a notebook of the kit when it is shown, guards its cells and restores it. Its other half is lab_extension.py.
// It is plain JavaScript that borrows JupyterLab's own modules, so there is nothing to build.
(() => {
  if (!AbortSignal.any) import(new URL("older_safari.js", document.currentScript.src));
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const RETYPING_KEYS = /^[mry1-6]$/i;
  const config = JSON.parse(document.getElementById("jupyter-config-data").text).forsaleFurnace ?? {};
  const { notebooks = [], languages = {} } = config;
  const lab = {};
  const opened = new WeakMap();
  let shared, hasLed;

  const isOurs = (path) => notebooks.includes(path.split("/").pop());
  const sourceOf = (cell) => cell.model.sharedModel.getSource();
  const isLocked = (cell) => cell.model.getMetadata("deletable") === false;
  // All that the user may have made: the outputs of the kit's cells are not theirs.
  const workIn = ({ content }) => JSON.stringify(content.widgets.map((cell) => (isLocked(cell) ? sourceOf(cell) : cell.model.toJSON())));

  async function ask(path, method) {
    if (globalThis.forsaleFurnaceAsk) return forsaleFurnaceAsk(lab.app, path, method, config); // JupyterLite has no server
    const settings = lab.ServerConnection.makeSettings();
    const url = `${settings.baseUrl}forsale-furnace/notebooks/${path.split("/").map(encodeURIComponent).join("/")}`;
    const answer = await lab.ServerConnection.makeRequest(url, { method }, settings);
    if (!answer.ok) throw await lab.ServerConnection.ResponseError.create(answer);
    return answer.json();
  }

  class KitNotebook {
    notice = null;

    constructor(panel) {
      this.panel = panel;
      this.forgetWidgets();
      panel.context.saveState.connect((_, state) => {
        if (state === "started") this.saving = workIn(panel);
        if (state === "completed") this.saved = this.saving;
      });
      // Outputs alone are never worth the question whether to save them, also while the notebook is still starting.
      panel.context.model.stateChanged.connect((model, { name, newValue }) => {
        if (name !== "dirty" || !newValue) return;
        queueMicrotask(() => panel.isDisposed || workIn(panel) !== this.saved || (model.dirty = false)); // once the change is whole
      });
      this.furnished = this.safely(() => this.furnish())();
      panel.node.addEventListener("ff-start", this.safely(() => this.start(true)));
      panel.node.addEventListener("keydown", (event) => this.guard(event), true);
      // JupyterLab reopens yesterday's tabs, and each starts only when it is looked at.
      const sight = new IntersectionObserver((seen) => {
        if (seen.some((each) => each.isIntersecting)) sight.disconnect(), this.safely(() => this.arrive())();
      });
      sight.observe(panel.content.node); // a hidden tab keeps its own box
      panel.disposed.connect(() => (sight.disconnect(), this.hush()));
    }

    // Adds the buttons, in the notebook's own language.
    async furnish() {
      const { panel } = this;
      const { words, language, wanted } = await ask(panel.context.path, "GET");
      Object.assign(this, { words, language, wanted });
      const add = (name, label, tooltip, action) =>
        panel.toolbar.insertItem(0, `ff-${name}`, new lab.ToolbarButton({ label, tooltip, onClick: this.safely(action) }));
      for (const [code, name] of Object.entries(languages)) if (code !== language) add(code, name, words.notice, () => this.choose(code));
      add("restore", words.restore, words["restore-tip"], () => this.restore());
      add("start", words.start, words["start-tip"], () => this.start(true));
      panel.node.dataset.ffStarts = words.start; // a dead table offers this too
      panel.node.lang = language;
    }

    // The first notebook of a visit leads to the reader's language, since links and Binder name the English one.
    async arrive() {
      await this.furnished;
      const leads = !hasLed && this.language === "en" && this.wanted !== "en";
      hasLed = true;
      const twin = leads && (await this.twinIn(this.wanted).catch(() => null));
      await (twin ? this.leaveFor(twin) : this.start(false));
    }

    // A translation is in a folder beside the English notebook.
    async twinIn(code) {
      const parts = this.panel.context.path.split("/");
      const name = parts.pop();
      if (this.language !== "en") parts.pop();
      if (code !== "en") parts.push(code);
      return (await lab.app.serviceManager.contents.get([...parts, name].join("/"), { content: false })).path;
    }

    async choose(code) {
      const twin = await this.twinIn(code);
      await ask(twin, "PUT");
      await this.leaveFor(twin);
    }

    async leaveFor(path) {
      const { context, sessionContext } = this.panel;
      if (context.model.dirty) await context.save();
      await lab.app.commands.execute("docmanager:open", { path });
      await sessionContext.ready; // JupyterLab fails if a notebook closes while its kernel starts
      await lab.app.commands.execute("filebrowser:go-to-path", { path, dontShowBrowser: true });
      this.panel.close();
      const { notice } = (await ask(path, "GET")).words;
      if (notice) lab.Notification.info(notice, { autoClose: 15_000 });
    }

    safely(action) {
      return () => action().catch((error) => this.panel.isDisposed || this.say(error.message, "error"));
    }

    // A notice stays until it is closed or replaced: it may come while the page is busy or the reader is away.
    say(message, type, actions = {}, autoClose = false) {
      this.hush();
      const offered = Object.entries(actions).map(([name, action]) => ({ label: this.words[name], callback: this.safely(action) }));
      this.notice = lab.Notification.emit(message, type, { actions: offered, autoClose });
    }

    // For what does no harm if it is missed.
    mention(message, type) {
      this.say(message, type, {}, 8000);
    }

    hush() {
      if (this.notice) lab.Notification.dismiss(this.notice);
    }

    // Follows a read of the file. A saved output names a widget that is gone, and has its still picture too.
    forgetWidgets() {
      const { model } = this.panel.context;
      for (const { outputs } of model.cells) {
        const saved = outputs?.toJSON() ?? [];
        if (!saved.some(({ data }) => data?.[WIDGET_VIEW])) continue;
        outputs.fromJSON(saved.map((output) => {
          const { [WIDGET_VIEW]: view, ...data } = output.data ?? {};
          return view ? { ...output, data } : output;
        }));
      }
      [model.dirty, this.saved] = [false, workIn(this.panel)];
    }

    // Runs the cells that are the kit's to the letter. Later ones may need one that is not, so they wait with it.
    async start(isAsked) {
      const { panel } = this;
      const { sessionContext, content } = panel;
      const { code, has_modules, words } = await ask(panel.context.path, "GET");
      this.hush();
      if (has_modules && !isAsked) return this.say(words.modules, "info", { "start-anyway": () => this.start(true) });
      await sessionContext.ready;
      if (sessionContext.session?.kernel?.status === "dead") await sessionContext.shutdown();
      if (!sessionContext.session?.kernel) await sessionContext.changeKernel({ name: config.kernel ?? "python3" });
      await sessionContext.session.kernel.info;

      const run = (this.run = Symbol());
      // One at a time, so that a picture stays until its turn, and a click need not wait for the last cell.
      for (const source of code) {
        if (panel.isDisposed || run !== this.run) return;
        const same = content.widgets.filter((cell) => cell.model.type === "code" && sourceOf(cell) === source);
        if (!same.length) {
          const runAll = () => lab.NotebookActions.runAll(content, sessionContext);
          this.say(words.changed, "info", { "run-all": runAll, restore: () => this.restore() });
          break;
        }
        const cell = same.find(isLocked) ?? same[0];
        const reply = await lab.CodeCell.execute(cell, sessionContext).catch(() => null); // the user ran it, or restarted
        if (reply?.content.status !== "ok") break;
      }
    }

    async restore() {
      const { context } = this.panel;
      if (context.model.dirty) await context.save();
      const { copy } = await ask(context.path, "POST");
      await context.revert();
      this.forgetWidgets();
      await this.start(true);
      if (copy) this.say(this.words["restored-with-copy"].replace("{copy}", copy), "success");
      else this.mention(this.words.restored, "success");
    }

    // The cells above grow as they come to life, so the place is held until the user moves.
    goTo(cellId, rule) {
      const { content, node } = this.panel;
      const n = content.widgets.findIndex((cell) => cell.model.id === cellId);
      if (n < 0) return;
      if (rule && content.widgets[n + 1]) content.widgets[n + 1].node.dataset.ffRule = rule;
      document.dispatchEvent(new Event("ff-led"));
      content.activeCellIndex = n;
      this.holding?.disconnect();
      const holding = (this.holding = new ResizeObserver(() => content.widgets[n]?.node.scrollIntoView({ block: "start" })));
      holding.observe(content.viewportNode);
      for (const type of ["wheel", "pointerdown", "keydown"]) node.addEventListener(type, () => holding.disconnect(), { once: true, capture: true });
    }

    // JupyterLab lets one key turn a cell into another kind, or else asks about it in a dialog.
    guard(event) {
      const { content } = this.panel;
      const isCommand = event.target.matches(".jp-Cell, .jp-Notebook") && !(event.ctrlKey || event.metaKey || event.altKey);
      if (!isCommand || event.isComposing || event.keyCode === 229 || !RETYPING_KEYS.test(event.key) || !content.selectedCells.some(isLocked)) return;
      event.preventDefault();
      event.stopPropagation();
      this.mention(this.words.locked, "info");
    }
  }

  // The file list would fill a phone. JupyterLite opens it after the notebook, so it is held shut until the user acts.
  function foldTheSidebar(shell) {
    const fold = () => shell.leftCollapsed || shell.collapseLeft();
    fold();
    shell.layoutModified.connect(fold);
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => shell.layoutModified.disconnect(fold), { once: true, capture: true });
  }

  async function activate(app) {
    lab.app = app;
    for (const name of ["apputils", "cells", "notebook", "services"]) {
      const [module] = Object.values(shared[`@jupyterlab/${name}`]);
      Object.assign(lab, (await module.get())());
    }
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        if (innerWidth < 700 || innerHeight < 460) app.restored.then(() => foldTheSidebar(app.shell));
        if (isOurs(context.path)) context.ready.then(() => opened.set(panel, new KitNotebook(panel)));
      },
    });
    // JupyterLab follows a link to a notebook in text, but not in a panel.
    document.addEventListener("click", async (event) => {
      const link = event.target.closest?.(".ff-sheet a[href*='.ipynb']");
      const from = link && [...app.shell.widgets("main")].find((widget) => widget.node.contains(link));
      if (!from?.context) return;
      event.preventDefault();
      const [name, cellId] = link.getAttribute("href").split("#cell-id=");
      const path = from.context.path.replace(/[^/]*$/, name);
      const panel = await app.commands.execute("docmanager:open", { path });
      await Promise.all([panel.context.ready, panel.revealed]);
      if (cellId) opened.get(panel)?.goTo(cellId, link.dataset.rule);
    });
  }

  (globalThis._JUPYTERLAB ??= {})["forsale-furnace"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: { id: "forsale-furnace:notebooks", autoStart: true, activate } }),
  };
})();
