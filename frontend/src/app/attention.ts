import { api, inOrder, nativeWindow } from "../api/api";
import type { Destination } from "../api/api.gen";
import { listen } from "../api/connection";
import { workIn } from "../workspace/seat";
import { openConversation, openDialog, openScreen, useNavigation } from "./navigation";

function goTo({ screen, conversation, project }: Destination): void {
  if (project) workIn({ place: "local", project });
  if (screen || conversation) openDialog(undefined);
  if (conversation || screen === "new") openConversation(conversation ?? "");
  else if (screen === "settings") openDialog({ name: "settings", tab: "general" });
  else if (screen) openScreen(screen);
}

const telling = inOrder();

/** Tells the runtime which conversation is in front, so that it sends no notification for it. */
function tellFocus(): void {
  const id = document.hasFocus() && !document.hidden ? useNavigation.getState().conversation : "";
  telling(() => api.Events.Focus({ id })).catch(() => {});
}

/** Goes where the tray, a notification or a second launch asks. */
export function followAttention(): void {
  listen({
    reload() {
      // Only now that it listens, or a request that came in between would be lost.
      nativeWindow?.Destination().then(goTo);
      tellFocus();
    },
    events(events) {
      for (const event of events) if (event.type === "raise" && nativeWindow) goTo(event);
    },
  });
  useNavigation.subscribe((now, before) => now.conversation !== before.conversation && tellFocus());
  for (const change of ["focus", "blur", "visibilitychange"]) addEventListener(change, tellFocus);
}
