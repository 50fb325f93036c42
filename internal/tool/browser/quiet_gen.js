// Code generated from frontend/standalone/quiet.ts. DO NOT EDIT.
(function() {
	// standalone/quiet.ts
	window.print = () => {};
	window.navigation?.addEventListener("navigate", (event) => {
		if (!/^(https?|about|blob|data):/.test(event.destination.url)) event.preventDefault();
	});
})();
