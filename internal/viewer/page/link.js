// The page's two conversations with the engine: frames in, controls out.

// fetchFrame waits for a frame other than the one seen. frame.go gives its form.
export async function fetchFrame(query, signal) {
  const response = await fetch(`/page/frame?${new URLSearchParams(query)}`, { signal });
  if (!response.ok) throw new Error(await response.text());
  const buffer = await response.arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  let offset = 4 + length;
  for (const { name, bytes } of frame.arrays) {
    frame[name] = new Float32Array(buffer, offset, bytes / 4);
    offset += bytes;
  }
  return frame;
}

// Controls sends one control at a time. While the engine is busy, a newer value
// replaces one that still waits, so a drag never builds up a backlog.
export class Controls {
  #waiting = new Map();
  #sending = null;
  #answered;

  // answered gets the engine's refusal, or its new state.
  constructor(answered) {
    this.#answered = answered;
  }

  busyWith(name) {
    return this.#sending === name || this.#waiting.has(name);
  }

  async send(name, value) {
    if (name === "reset") this.#waiting.clear(); // or an edit made after it might be sent before
    // Steps add up, so each waits under a key of its own.
    this.#waiting.set(name === "step" ? Symbol() : name, { name, value });
    if (this.#sending) return;
    for (const [key, command] of this.#waiting) {
      this.#waiting.delete(key);
      this.#sending = command.name;
      const answer = await post(command);
      this.#sending = null;
      this.#answered(answer);
    }
  }
}

async function post(command) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("/control", { method: "POST", headers, body: JSON.stringify(command) });
    return response.ok ? { state: await response.json() } : { refusal: (await response.text()).trim() };
  } catch {
    return {}; // the viewer has stopped, which the wait for a frame reports
  }
}
