/** Shows the characters that could hide or reorder what the user is agreeing to. */
export function plainly(text: string): string {
  return text.replace(
    /(?![\n\t\r\u200d])[\p{Cc}\p{Cf}]/gu,
    (character) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`,
  );
}
