import { create } from "zustand";
import { api, nativeWindow } from "../api/api";
import type { Me, PowerKind } from "../api/api.gen";
import { listen } from "../api/connection";
import { report } from "../ui/toasts";

/** Undefined until the runtime has answered. */
export const useMe = create<Me | undefined>(() => undefined);

const reload = () => api.Accounts.Me().then((me) => useMe.setState(me, true), report);
listen({
  reload,
  events: (events) => events.some(({ type }) => type === "accounts" || type === "serving") && reload(),
});

/** The window is always the local owner's, so it need not wait to hear. */
export const isAdmin = (me = useMe.getState()): boolean => me?.account.admin ?? nativeWindow !== undefined;

export const useAdmin = (): boolean => useMe(isAdmin);

/** Whether there is more than one account. */
export const useTeam = (): boolean => useMe((me) => me?.team ?? false);

/** Whether this person has a power of that kind, for any target. */
export function useMay(kind: PowerKind): boolean {
  return useMe((me) => isAdmin(me) || !!me?.account.powers.some((power) => power.kind === kind));
}
