// Safari has this only from 17.4, and without it anywidget shows nothing.
AbortSignal.any ??= (signals) => {
  const joint = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) joint.abort(signal.reason);
    signal.addEventListener("abort", () => joint.abort(signal.reason), { signal: joint.signal });
  }
  return joint.signal;
};
