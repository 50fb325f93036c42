// Runs before a page's own scripts, and keeps it from opening the print dialog or another application.
window.print = () => {};
window.navigation?.addEventListener("navigate", (event) => {
  if (!/^(https?|about|blob|data):/.test(event.destination.url)) event.preventDefault();
});
