import { api } from "../api/api";
import { persistently } from "../api/connection";

/** A message that has left the box, and is not yet known to have arrived. */
export interface Unconfirmed {
  receipt: string;
  conversation: string;
  text: string;
}

export const unconfirmed = new Set<Unconfirmed>();

/** Not randomUUID, which a page without HTTPS lacks. */
export function newReceipt(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
}

/** Once there is a connection, resolves to where the message went, or to "" if it did not arrive and now never will. */
export function settle({ receipt }: Unconfirmed): Promise<string> {
  return persistently(() => api.Conversations.Settle({ id: receipt }));
}
