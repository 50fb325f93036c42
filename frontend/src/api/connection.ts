import { create } from "zustand";
import { api, nativeWindow } from "./api";
import type { Fault, RuntimeEvent } from "./api.gen";
import { disconnected, faultOf } from "./fault";
import { checkSocket, dropSocket } from "./socket";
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

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Repeats a call that may safely be repeated, until it gets through. */
export async function persistently<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch (thrown) {
      if (!isLoss(thrown)) throw thrown;
    }
    await new Promise<void>((resolve) => {
      const stop = listen({ reload: again });
      const timer = setTimeout(again, longestWait);
      function again() {
        stop();
        clearTimeout(timer);
        resolve();
      }
    });
  }
}

/** Whether a call failed for want of a connection, and so may or may not have been carried out. */
export const isLoss = (thrown: unknown): boolean => ["disconnected", "signed_out"].includes(faultOf(thrown).code);

/** Cuts short the wait before the next attempt. */
let hurry = () => {};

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
      if (!isLoss(fault)) return useConnection.setState({ state: "failed", fault });
      useConnection.setState({ state: "lost" });
      if (fault.code === "signed_out" && !nativeWindow) return signIn();
    }
    await Promise.race([pause(wait), new Promise<void>((resolve) => (hurry = resolve))]);
  }
}

function signIn(): void {
  location.replace(location.hash ? `/sign-in?next=${encodeURIComponent(`/${location.hash}`)}` : "/sign-in");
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
    if (events.some((event) => event.type === "quit")) {
      if (nativeWindow) return;
      // A server that stops is often about to start again.
      dropSocket();
      throw disconnected;
    }
    if (isTyping() && events.every(({ type }) => type === "delta")) await pause(typingPause);
  }
}

/** Has a browser act at once on what it knows of the network, and of its own sleep. */
export function followNetwork(): void {
  // A runtime on the same computer is then simply found again.
  addEventListener("offline", dropSocket);
  for (const waking of ["online", "pageshow", "visibilitychange"]) {
    addEventListener(waking, () => {
      if (document.hidden) return;
      checkSocket();
      hurry();
    });
  }
}
