export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Whether a key belongs to an input method. WebKit ends the composition first, and then only the key code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** For onKeyDown, where the Enter that picks a candidate would otherwise submit a form. */
export function ignoreComposing(event: { nativeEvent: KeyboardEvent; key: string; preventDefault(): void }): void {
  if (event.key === "Enter" && isComposing(event.nativeEvent)) event.preventDefault();
}

/** The key in lower case. A layout that writes no Latin letters still has them on its keys. */
export function keyName(event: KeyboardEvent): string {
  return (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
}
