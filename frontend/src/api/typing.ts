/** How long after a key the user still counts as typing, in milliseconds. */
const lull = 400;
let lastKey = -lull;

globalThis.addEventListener?.("keydown", () => (lastKey = performance.now()), true);

/** WebKit takes in one key at a time, between paints, so streams give way meanwhile. */
export const isTyping = () => performance.now() - lastKey < lull;
