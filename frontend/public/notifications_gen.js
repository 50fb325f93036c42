// Code generated from frontend/standalone/notifications/worker.ts. DO NOT EDIT.
(function() {
	// standalone/notifications/worker.ts
	async function open(conversation) {
		const tab = (await self.clients.matchAll({
			type: "window",
			includeUncontrolled: true
		})).find(({ url }) => new URL(url).pathname === "/");
		if (!tab) return self.clients.openWindow(`/#${conversation}`);
		tab.postMessage(conversation);
		return tab.focus();
	}
	self.addEventListener("install", () => self.skipWaiting());
	self.addEventListener("notificationclick", (event) => {
		event.notification.close();
		event.waitUntil(open(event.notification.tag));
	});
})();
