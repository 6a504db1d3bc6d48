// Knows whether the kernel can be reached. It precedes panel.js.
//
// A cut that closes no socket shows only as silence, so the server is asked for a sign of life. That request is marked
// as no activity, never reaches the kernel, and stops while nobody is at the page: it keeps no idle session alive.

const TICK = 250;
const ASK_EVERY = 1000;
const SILENCE = 3000; // with no answer for this long, the connection is lost
const BUSY_AFTER = 1000;
const AWAY_AFTER = 5 * 60_000;

// One for each kernel, shared by its panels. Each listener is told "", "busy" or "lost", or that its widget is "gone".
class Connection {
  listeners = new Set();
  working = new Set(); // the messages that the kernel is busy with
  asked = 0;
  unansweredSince = null; // the first message sent after the last one heard
  busySince = null;
  touched = performance.now();

  constructor(kernel, hasServer) {
    [this.kernel, this.hasServer] = [kernel, hasServer];
    kernel.anyMessage.connect((_, { msg, direction }) => this.overhear(msg, direction));
    kernel.statusChanged.connect((_, status) => /restarting|dead|terminating/.test(status) && this.end());
    kernel.disposed.connect(() => this.end());
    kernel.connectionStatusChanged.connect(() => {
      this.working.clear();
      this.unansweredSince = null;
      this.tick();
    });
    for (const type of ["pointermove", "pointerdown", "keydown", "visibilitychange"]) {
      document.addEventListener(type, () => (this.touched = performance.now()), { capture: true, passive: true });
    }
  }

  listen(listener) {
    this.listeners.add(listener);
    this.timer ??= setInterval(() => this.tick(), TICK);
    return () => this.listeners.delete(listener);
  }

  overhear(message, direction) {
    if (direction === "send") {
      if (message.header.msg_type === "comm_msg") this.unansweredSince ??= performance.now();
      return;
    }
    [this.unansweredSince, this.unreachable, this.heard] = [null, false, performance.now()];
    if (message.header.msg_type !== "status") return;
    this.working[message.content.execution_state === "busy" ? "add" : "delete"](message.parent_header.msg_id);
  }

  end() {
    for (const listener of this.listeners) listener("gone");
    this.listeners.clear();
    this.working.clear();
  }

  async ask() {
    const { baseUrl, token } = this.kernel.serverSettings;
    const asked = (this.asked = performance.now());
    this.asking = true;
    const answer = await fetch(`${baseUrl.replace(/\/?$/, "/")}api/kernels/${this.kernel.id}?no_track_activity=1`, {
      cache: "no-store",
      headers: token ? { Authorization: `token ${token}` } : {},
      signal: AbortSignal.timeout(SILENCE),
    }).catch(() => null);
    this.asking = false;
    if (this.heard > asked) return; // the kernel itself has spoken meanwhile
    this.unreachable = !answer || answer.status >= 500;
    if (answer?.status === 404 && this.kernel.connectionStatus !== "connected") this.end();
    // Jupyter waits ever longer between its own tries, and then gives up.
    else if (answer?.ok && this.kernel.connectionStatus !== "connected" && !(asked - this.retried < SILENCE)) {
      this.retried = asked;
      this.kernel.reconnect().catch(() => {});
    }
  }

  tick() {
    const now = performance.now();
    if (!this.listeners.size) return (this.timer = clearInterval(this.timer));
    const isWatched = this.hasServer && !document.hidden && now - this.touched < AWAY_AFTER;
    if (isWatched && !this.asking && now - this.asked >= ASK_EVERY) this.ask();
    const isWorking = this.working.size > 0 || this.kernel.status === "busy";
    this.busySince = isWorking ? (this.busySince ?? now) : null;
    const isSilent = this.hasServer && !isWorking && now - (this.unansweredSince ?? now) > SILENCE;
    const isLost = this.kernel.connectionStatus !== "connected" || this.unreachable || isSilent;
    const state = isLost ? "lost" : now - (this.busySince ?? now) > BUSY_AFTER ? "busy" : "";
    for (const listener of this.listeners) listener(state);
  }
}

// Calls `changed` with each new state of the widget's connection. Gives a function that stops this.
function watchConnection(model, changed) {
  const kernel = model.widget_manager?.kernel;
  let state = "";
  let greeted, triesLeft;
  // A hello lets the kernel compare our clocks. The answer shows that the widget has outlived a cut.
  const greet = (tries) => ([greeted, triesLeft] = [performance.now(), tries], model.send({ hello: true }));
  model.on("msg:custom", ({ again }) => {
    const wasSlow = greeted && performance.now() - greeted > 1000;
    greeted = null;
    if (again) greet(3);
    else if (wasSlow && triesLeft) greet(triesLeft - 1);
  });
  greet(3);
  if (!kernel?.anyMessage) return () => {}; // a host that does not show its kernel

  let returned = null; // when the connection came back, until the hello is answered
  const lines = (globalThis.forsaleFurnaceLines ??= new WeakMap());
  // VS Code relays the messages itself. Its kernel has no socket address, and no server would answer us.
  const hasServer = model.get("has_server") && /^wss?:/.test(kernel.serverSettings?.wsUrl);
  if (!lines.has(kernel)) lines.set(kernel, new Connection(kernel, hasServer));
  return lines.get(kernel).listen((news) => {
    if (news === "lost" || news === "gone") returned = null;
    else if (state === "lost" || state === "gone") {
      if (!returned) (returned = performance.now()), greet(3);
      if (greeted) news = news !== "busy" && performance.now() - greeted > SILENCE ? "gone" : state;
    }
    if (news !== state) changed((state = news));
  });
}
