/** A /, $ or @ that the caret is still behind, and what has been typed after it. */
export interface Trigger {
  sign: "/" | "$" | "@";
  query: string;
  /** Where the sign is. */
  start: number;
}

/**
 * A sign opens a menu at the start, after a space, and straight after Chinese or Japanese, which
 * have none. After anything else it belongs to a price, an address or a path.
 */
const pattern =
  /(?:^|[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、！？：；「」『』（）《》【】])([/$](?=[^\s/$]{0,40}$)|@)(\S{0,80})$/u;

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const [, sign, query = ""] = pattern.exec(text.slice(Math.max(0, caret - 100), caret)) ?? [];
  if (!sign || (sign === "$" && /^\d/.test(query))) return undefined;
  const start = caret - query.length - 1;
  // The word that it is in may be an address with Chinese in its path.
  if (/:\/\/\S*$/.test(text.slice(Math.max(0, start - 500), start))) return undefined;
  return { sign: sign as Trigger["sign"], query, start };
}
