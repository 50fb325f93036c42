/** One line of a unified patch. A hunk's heading has the sign "@". */
export interface PatchLine {
  sign: "+" | "-" | " " | "@";
  text: string;
  /** In the new file, or for a removed line in the old one. */
  number: number;
}

export function parsePatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let [before, after] = [0, 0];
  for (const line of patch.replace(/\n$/, "").split("\n")) {
    const [sign, text] = [line[0], line.slice(1).replace(/\r$/, "")];
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    if (sign === "+") lines.push({ sign, text, number: after++ });
    else if (sign === "-") lines.push({ sign, text, number: before++ });
    else if (sign === " ") {
      before++;
      lines.push({ sign, text, number: after++ });
    } else if (line) lines.push({ sign: "@", text: line, number: after });
  }
  return lines;
}

/** Lines as the composer gets them, in a fence that none of them can close. */
export function quoteOf(path: string, lines: PatchLine[]): string {
  const code = lines.filter(({ sign }) => sign !== "@");
  const body = code.map(({ sign, text }) => sign + text).join("\n");
  const fence = "`".repeat((body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${path}:${code[0]?.number ?? 1}\n${fence}diff\n${body}\n${fence}\n`;
}
