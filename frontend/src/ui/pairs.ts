export const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

export function pairsOf(text: string): Record<string, string> {
  return Object.fromEntries(
    linesOf(text).map(
      (line) =>
        /^([^=:]*?)\s*(?:[=:]\s*(.*))?$/
          .exec(line)
          ?.slice(1, 3)
          .map((part = "") => part) ?? [],
    ),
  );
}

export const blanks = (names: string[] = []) => names.map((name) => `${name}=`).join("\n");
