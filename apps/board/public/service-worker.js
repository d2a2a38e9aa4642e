// Shows the owner's notices. It caches nothing: a board from a cache could claim what is no longer true.

self.addEventListener('install', () => self.skipWaiting());

self.addEventListener('push', (event) => {
  const { title, body, tag, at, url } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, { body, tag, timestamp: at, icon: 'icon.png', data: url }),
  );
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openBoard(event.notification.data));
});

/** Prefers a tab that is open, since that one is signed in. A notice chooses only the place on the board. */
async function openBoard(hash) {
  const [tab] = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  if (!tab) return self.clients.openWindow(Object.assign(new URL(self.registration.scope), { hash }).href);
  tab.postMessage(hash);
  return tab.focus();
}
