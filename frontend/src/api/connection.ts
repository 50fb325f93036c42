import { create } from "zustand";
import { api } from "./api";
import type { Fault, RuntimeEvent } from "./api.gen";
import { faultOf } from "./fault";
import { isTyping } from "./typing";

interface Connection {
  state: "connecting" | "connected" | "lost" | "failed" | "quit";
  fault?: Fault;
}

export const useConnection = create<Connection>(() => ({ state: "connecting" }));

interface Listener {
  /** Load everything again: the connection is new, or events were missed. */
  reload?(): void;
  events?(events: RuntimeEvent[]): void;
}

const listeners = new Set<Listener>();

export function listen(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const longestWait = 5000;
/** Text gathers in the runtime for so long, while the user types. */
const typingPause = 80;

/** Follows the runtime's events until it quits or cannot start, and reconnects when it is lost. */
export async function connect(): Promise<void> {
  for (let wait = 50; ; wait = Math.min(wait * 2, longestWait)) {
    try {
      await api.Events.Subscribe();
      useConnection.setState({ state: "connected", fault: undefined });
      wait = 50;
      await follow();
      return useConnection.setState({ state: "quit" });
    } catch (thrown) {
      const fault = faultOf(thrown);
      if (fault.code !== "disconnected") return useConnection.setState({ state: "failed", fault });
      useConnection.setState({ state: "lost" });
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

async function follow(): Promise<void> {
  for (const listener of listeners) listener.reload?.();
  for (;;) {
    const events = await api.Events.Next();
    const missed = events.some((event) => event.type === "missed");
    for (const listener of listeners) {
      listener.events?.(events);
      if (missed) listener.reload?.();
    }
    if (events.some((event) => event.type === "quit")) return;
    if (isTyping() && events.every(({ type }) => type === "delta"))
      await new Promise((go) => setTimeout(go, typingPause));
  }
}
