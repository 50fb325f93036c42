const BYTES = 40_000;

export const LAST_WORDS = "That is all.";

const times = (count: number, piece: (n: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(index + 1)).join("");

const section = (n: number): string => `## Step ${n}: measure first

A cache trades **memory** for *time*. In step ${n} we keep each result under its \`key\`, and drop the entry that was \
used longest ago. The [HTTP caching standard](https://example.com/caching/${n}) calls such an entry stale once its \
lifetime has passed, though it may still be served while a fresh one is fetched.

**注意：**快取只有在命中率夠高時才划算。第 ${n} 步先量測，再決定容量與存活時間，不要憑感覺調整參數。

- Count hits and misses
- Expire entries after \`${n * 10}\` seconds
- Never cache an error

`;

const table = `| entries | hit rate | latency | 說明 |
|---|---:|---:|---|
${times(20, (n) => `| ${n * 100} | ${50 + 2 * n}% | ${42 - n} ms | 第 ${n} 次量測 |\n`)}
`;

const tenLines = (n: number): string => `// Looks up an entry of shard ${n}.
export function lookUp${n}(cache: Map<string, Entry>, key: string) {
  const entry = cache.get(\`shard-${n}:\${key}\`);
  if (entry === undefined || entry.expires < Date.now()) {
    return { hit: false, reason: "missing or stale" };
  }
  entry.uses += ${n};
  return { hit: true, value: entry.value };
}

`;

/** 40 KB of English and Chinese prose, with a table and one block of 400 lines of code. */
export function answer(): string {
  let text = `${times(10, section)}${table}\`\`\`ts\n${times(40, tenLines)}\`\`\`\n\n`;
  for (let n = 11; new TextEncoder().encode(text).length < BYTES; n++) text += section(n);
  return text + LAST_WORDS;
}
