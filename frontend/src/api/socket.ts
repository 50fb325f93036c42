import { BrowserSocket } from "../serving/BrowserSocket";
import type { Fault } from "./api.gen";
import { disconnected, signedOut } from "./fault";

interface Response {
  id: number;
  result?: unknown;
  error?: { message: string; data?: Fault };
}

/** In milliseconds: the silence after which the runtime is asked for a sign of life, and how long that may take. */
const quiet = { idle: 10_000, afterCall: 2000 };
const usualPatience = 6000;
const mostPatience = 60_000;

/** It grows after each silence, or a slow network could never deliver a large answer. */
let patience = usualPatience;
let current: Line | undefined;

/** One WebSocket. It gives itself up when it goes silent, which a browser may not notice for many minutes. */
class Line {
  private readonly socket = new BrowserSocket();
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  /** Requests that wait for the socket to open. */
  private early?: string[] = [];
  private lastId = 0;
  private timer?: number;
  private probing = false;
  private afterCall?: number;

  constructor() {
    this.expect(patience);
    this.socket.onopen = () => {
      for (const request of this.early ?? []) this.socket.send(request);
      this.early = undefined;
      this.heard();
    };
    this.socket.onmessage = (message: MessageEvent<string>) => {
      const { id, result, error } = JSON.parse(message.data) as Response;
      if (error) this.waiting.get(id)?.reject(error.data ?? new Error(error.message));
      else this.waiting.get(id)?.resolve(result);
      this.waiting.delete(id);
      this.heard();
    };
    this.socket.onclose = async () => this.end(this.early && (await refusesUs()) ? signedOut : disconnected);
  }

  call(method: string, params?: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const request = JSON.stringify({ jsonrpc: "2.0", id: ++this.lastId, method, params });
      this.waiting.set(this.lastId, { resolve, reject });
      if (this.early) this.early.push(request);
      else this.socket.send(request);
      if (!method.startsWith("Events.")) this.afterCall ??= setTimeout(() => this.probe(), quiet.afterCall);
    });
  }

  probe(within = patience): void {
    if (this.probing) return;
    this.expect(within);
    this.call("Events.Ping").then(
      () => (patience = usualPatience),
      () => {},
    );
  }

  end(fault: Fault): void {
    if (current === this) current = undefined;
    clearTimeout(this.timer);
    clearTimeout(this.afterCall);
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    for (const call of this.waiting.values()) call.reject(fault);
    this.waiting.clear();
  }

  private heard(): void {
    clearTimeout(this.timer);
    clearTimeout(this.afterCall);
    this.afterCall = undefined;
    this.probing = false;
    this.timer = setTimeout(() => this.probe(), quiet.idle);
  }

  private expect(within: number): void {
    const unsent = this.socket.bufferedAmount;
    clearTimeout(this.timer);
    this.probing = true;
    this.timer = setTimeout(() => {
      // The question is behind a long request, which is still moving.
      if (this.socket.bufferedAmount < unsent) return this.expect(within);
      if (!this.early) patience = Math.min(patience * 2, mostPatience);
      this.end(disconnected);
    }, within);
  }
}

/** A socket that is refused does not say why. */
async function refusesUs(): Promise<boolean> {
  const response = await fetch("/rpc", { signal: AbortSignal.timeout(usualPatience) }).catch(() => undefined);
  return response?.status === 401;
}

/** Makes a JSON-RPC call over the WebSocket, which it opens if need be. */
export function callOverSocket(method: string, params: unknown): Promise<unknown> {
  current ??= new Line();
  return current.call(method, params);
}

/** Finds out soon whether the socket has survived, as after a phone's sleep. */
export function checkSocket(): void {
  current?.probe(usualPatience / 2);
}

export function dropSocket(): void {
  current?.end(disconnected);
}
