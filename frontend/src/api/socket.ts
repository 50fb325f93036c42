import type { Fault } from "./api.gen";
import { disconnected } from "./fault";

interface Response {
  id: number;
  result?: unknown;
  error?: { message: string; data?: Fault };
}

const waiting = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
let lastId = 0;
let opening: Promise<WebSocket> | undefined;

function open(): Promise<WebSocket> {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/rpc`);
    socket.onopen = () => resolve(socket);
    socket.onmessage = (message: MessageEvent<string>) => {
      const { id, result, error } = JSON.parse(message.data) as Response;
      if (error) waiting.get(id)?.reject(error.data ?? new Error(error.message));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    };
    socket.onclose = () => {
      opening = undefined;
      reject(disconnected);
      for (const call of waiting.values()) call.reject(disconnected);
      waiting.clear();
    };
  });
}

/** Makes a JSON-RPC call over the WebSocket, which it opens if need be. */
export async function callOverSocket(method: string, params: unknown): Promise<unknown> {
  opening ??= open();
  const socket = await opening;
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }));
  });
}
