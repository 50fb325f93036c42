import { create } from "zustand";
import { api, inOrder } from "../api/api";
import type { Pending } from "../api/api.gen";
import { listen } from "../api/connection";
import { report } from "../ui/toasts";

/** Everything that waits for the user, across conversations. */
export const usePending = create<{ cards: Pending[] }>(() => ({ cards: [] }));

const loading = inOrder();
const reload = () => loading(async () => usePending.setState({ cards: await api.Approvals.List() })).catch(report);

listen({ reload, events: (events) => events.some(({ type }) => type === "approvals") && reload() });
