import { create } from "zustand";
import type { Fault } from "../api/api.gen";
import { useConnection } from "../api/connection";
import { faultOf } from "../api/fault";

type Toast = { fault: Fault } | { warning: string } | { text: string; undo?(): void };

export const useToast = create<{ toast?: Toast }>(() => ({}));

export function showToast(toast: Toast | undefined): void {
  useToast.setState({ toast });
}

/** Whether the user has clicked something since the connection was lost. */
let tried = false;
function noteClick(): void {
  tried = useConnection.getState().state === "lost";
}
globalThis.addEventListener?.("click", noteClick, true);

useConnection.subscribe(({ state }) => {
  const { toast } = useToast.getState();
  if (state !== "lost" && toast && "fault" in toast && toast.fault.code === "disconnected") showToast(undefined);
});

/** Shows a failure that has no better place. A lost connection has its own banner, and is told only to one who tries. */
export function report(thrown: unknown): void {
  const fault = faultOf(thrown);
  if (fault.code !== "disconnected" || (tried && useConnection.getState().state === "lost")) showToast({ fault });
  tried = false;
}
