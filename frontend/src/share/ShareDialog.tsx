import type { Conversation } from "../api/api.gen";

export function ShareDialog(_: { conversation: Conversation }) {
  return null;
}
