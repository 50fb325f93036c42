// This worker only answers clicks on notifications. It caches nothing, and sees no request.

declare const self: ServiceWorkerGlobalScope;

async function open(conversation: string) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === "/");
  if (!tab) return self.clients.openWindow(`/#${conversation}`);
  tab.postMessage(conversation);
  return tab.focus();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});
