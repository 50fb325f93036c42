import { create } from "zustand";
import type { Fault } from "../api/api.gen";
import { faultOf } from "../api/fault";

type Toast = { fault: Fault } | { warning: string } | { text: string; undo?(): void };

export const useToast = create<{ toast?: Toast }>(() => ({}));

export function showToast(toast: Toast | undefined): void {
  useToast.setState({ toast });
}

/** Shows a failure that has no better place. A lost connection has its own banner. */
export function report(thrown: unknown): void {
  const fault = faultOf(thrown);
  if (fault.code !== "disconnected") showToast({ fault });
}
