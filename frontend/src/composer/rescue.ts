import { api } from "../api/api";
import { persistently } from "../api/connection";
import { useMe } from "../people/me";
import { report } from "../ui/toasts";
import { inDraftOrder, replaceStored, unsavedDrafts } from "./drafts";
import { settle, type Unconfirmed, unconfirmed } from "./receipts";
import { giveBack } from "./state";

const storageKey = "parley-unsent";

/** What only the page has, while the runtime is out of reach. */
interface Unsent {
  account: string;
  drafts: Record<string, string>;
  messages: Unconfirmed[];
}

function keep(): void {
  const account = useMe.getState()?.account.id;
  const messages = [...unconfirmed];
  const drafts = unsavedDrafts(messages.map(({ conversation }) => conversation));
  if (!account || !Object.keys(drafts).length) sessionStorage.removeItem(storageKey);
  else sessionStorage.setItem(storageKey, JSON.stringify({ account, drafts, messages } satisfies Unsent));
}

async function takeBack({ account, drafts, messages }: Unsent): Promise<void> {
  // Someone else may have signed in at this tab.
  if ((await persistently(() => api.Accounts.Me())).account.id !== account) return;
  const lost = [];
  for (const message of messages) if (!(await settle(message))) lost.unshift(message);
  for (const [id, text] of Object.entries(drafts)) replaceStored(id, text);
  for (const { conversation, text } of lost) giveBack(conversation, text);
}

/** Carries unsaved text in a browser's tab across a reload, a new sign-in, or a phone's discarding of the page. */
export function rescueUnsent(): void {
  let taken = false;
  inDraftOrder(async () => {
    const kept = sessionStorage.getItem(storageKey);
    if (kept) await takeBack(JSON.parse(kept) as Unsent);
  })
    .catch(report)
    .finally(() => {
      taken = true;
      sessionStorage.removeItem(storageKey);
    });
  for (const change of ["pagehide", "visibilitychange"]) addEventListener(change, () => taken && keep());
}
