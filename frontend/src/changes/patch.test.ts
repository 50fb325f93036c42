import { expect, test } from "vitest";
import { parsePatch, quoteOf } from "./patch";

const lines = parsePatch("@@ -7,2 +9,2 @@ func\n same\r\n-@@ -1 +1 @@\n+```\n\\ No newline at end of file\n");

test("each line has its own number, whatever it looks like", () => {
  expect(lines.map(({ sign, number }) => sign + number)).toEqual(["@9", " 9", "-8", "+10", "@11"]);
  expect(lines[1].text).toBe("same");
});

test("a quotation cannot be closed by what it quotes", () => {
  expect(quoteOf("a.md", lines.slice(3))).toBe("a.md:10\n````diff\n+```\n````\n");
});
