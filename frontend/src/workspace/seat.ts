import { create } from "zustand";
import type { Choices, Controls, Site, Where } from "../api/api.gen";
import { useNavigation } from "../app/navigation";

interface Seat {
  /** Where a new conversation will work. It stays for the next one. */
  where?: Where;
  /** What the user has picked since opening this conversation, by agent. */
  picked: Record<string, Choices>;
  /** What the coding agent that answers has to offer, once it has said. */
  controls?: Controls;
}

export const useSeat = create<Seat>(() => ({ picked: {} }));

export function siteOf(conversation: string, where: Where | undefined): Site {
  return conversation ? { conversation } : { where };
}

export function workIn(where: Where | undefined): void {
  // Choices are remembered for each project apart.
  useSeat.setState((seat) => ({ where, picked: seat.where?.project === where?.project ? seat.picked : {} }));
}

useNavigation.subscribe((now, before) => now.conversation !== before.conversation && useSeat.setState({ picked: {} }));
