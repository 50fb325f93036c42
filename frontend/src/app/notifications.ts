import i18next from "i18next";
import type { RuntimeEvent } from "../api/api.gen";
import { listen } from "../api/connection";
import { openConversation, openDialog, useNavigation } from "./navigation";

const worker = "/notifications_gen.js";

export function notificationState(): NotificationPermission | "absent" {
  return "Notification" in window && "serviceWorker" in navigator ? Notification.permission : "absent";
}

/** A service worker shows it, since a phone's browser lets no page do that. */
async function show({ conversation, notification }: RuntimeEvent): Promise<void> {
  if (!notification || notificationState() !== "granted") return;
  await navigator.serviceWorker.register(worker);
  const registration = await navigator.serviceWorker.ready;
  // The tag makes one of those from several tabs.
  await registration.showNotification(notification.title, {
    body: notification.bodies[i18next.language],
    tag: conversation,
    icon: document.querySelector<HTMLLinkElement>('link[rel="apple-touch-icon"]')?.href,
  });
}

/** Takes away those that are out of date: one that is replaced comes without a sound. */
async function dismiss(conversation: string): Promise<void> {
  if (!conversation || notificationState() !== "granted") return;
  const registration = await navigator.serviceWorker.getRegistration(worker);
  for (const shown of (await registration?.getNotifications({ tag: conversation })) ?? []) shown.close();
}

/** Shows the runtime's notifications in a browser, and opens the conversation of one that is clicked. */
export function followNotifications(): void {
  const quietly = (work: Promise<void>) => work.catch((thrown) => console.warn("notifications:", thrown));
  listen({
    events(events) {
      for (const event of events) {
        if (event.type === "notification") quietly(show(event));
        else if (event.type === "deleted" || event.summary?.status === "running")
          quietly(dismiss(event.conversation ?? ""));
      }
    },
  });
  navigator.serviceWorker?.addEventListener("message", ({ data }: MessageEvent<string>) => {
    openDialog(undefined);
    openConversation(data);
  });
  addEventListener("focus", () => quietly(dismiss(useNavigation.getState().conversation)));
  useNavigation.subscribe(
    (now, before) => now.conversation !== before.conversation && quietly(dismiss(now.conversation)),
  );
}
