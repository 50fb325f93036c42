import { create } from "zustand";
import { api, inOrder } from "../api/api";
import type { Chip } from "../api/api.gen";
import { listen } from "../api/connection";
import { useNavigation } from "../app/navigation";
import { report } from "../ui/toasts";

/** The files in the open conversation's composer, refused ones included. */
export const useChips = create<Chip[]>(() => []);

const fetching = inOrder();
let queued: Promise<void> | undefined;

/** Resolves once the chips are as the runtime had them at some time after the call. A burst of calls makes two requests at most. */
export function refreshChips(): Promise<void> {
  queued ??= fetching(async () => {
    queued = undefined;
    const id = useNavigation.getState().conversation;
    // A lost connection shows elsewhere, and its return loads these again.
    const chips = await api.Attachments.List({ id }).catch(() => undefined);
    const changed = JSON.stringify(chips) !== JSON.stringify(useChips.getState());
    if (chips && changed && id === useNavigation.getState().conversation) useChips.setState(chips, true);
  });
  return queued;
}

export function removeChip({ attachment: { id } }: Chip): void {
  api.Attachments.Remove({ id }).catch(report);
}

export const isRefused = (chip: Chip) => chip.state === "refused";

listen({
  reload: refreshChips,
  events(events) {
    const open = useNavigation.getState().conversation;
    if (events.some(({ type, conversation = "" }) => type === "attachments" && conversation === open)) refreshChips();
  },
});

useNavigation.subscribe((now, before) => {
  if (now.conversation === before.conversation) return;
  if (useChips.getState().length) useChips.setState([], true);
  refreshChips();
});
