import { vi } from "vitest";

const HANDLERS = {
  highlight: async () => (await import("../code/tokenize")).tokenize,
  typeset: async () => (await import("../maths/typeset")).typeset,
  layout: async () => (await import("../diagram/layout")).layOut,
};

type Name = keyof typeof HANDLERS;

/** Runs each worker's real handler on this thread, since jsdom has no Worker. Returns the log of requests. */
export function installWorkers(): { name: Name; request: unknown }[] {
  const log: { name: Name; request: unknown }[] = [];
  class InlineWorker {
    onmessage?: (event: { data: unknown }) => void;
    private readonly name: Name;

    constructor(url: URL) {
      this.name = /(\w+)\.worker/.exec(url.href)?.[1] as Name;
    }

    async postMessage(request: never): Promise<void> {
      log.push({ name: this.name, request });
      const handle = await HANDLERS[this.name]();
      const reply = await handle(request);
      this.onmessage?.({ data: { reply } });
    }

    terminate(): void {}
  }
  vi.stubGlobal("Worker", InlineWorker);
  return log;
}
