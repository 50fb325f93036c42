// @vitest-environment jsdom
import { expect, test } from "vitest";
import { mount, until } from "../testing/mount";
import { installWorkers } from "../testing/workers";
import { typeset } from "./typeset";

const log = installWorkers();

test.each([
  ["月費 NT$300，年費 **NT$3,000**; set $HOME and $PATH; area $r^2$; $2x+1$", ["r^2", "2x+1"]],
  ["\\(a_1+b_1\\) and \\[\\frac{1}{2}\\] `\\(c\\)` `$d$`", ["a_1+b_1", "\\frac{1}{2}"]],
  ["*see $a*b$ and \\(c*d\\)* 設$x$為 $ y^2 $ $n$-th", ["a*b", "c*d", "x", "y^2", "n"]],
  ["Sum:\n$$\na\n- b\n=\n\nc\n$$\nafter", ["a\n- b\n=\n\nc"]],
  ["- \\[\n  e\n  \\]\n\n```math\nf\n```", ["e", "f"]],
  ["So $$\ng\n$$\nand $$h$$.", ["g", "h"]],
  ["It costs $5, or $k$ in all; $\\text{價格}$", ["k", "\\text{價格}"]],
])(
  "%j is typeset",
  async (source, formulas) => {
    const view = mount("", true);
    for (let end = 1; end <= source.length; end++) view.show(source.slice(0, end), true);
    view.show(source);
    await until(() => view.all(".md-unfinished").length === 0);
    expect(view.texts("annotation").map((tex) => tex.trim())).toEqual(formulas);
  },
  15_000,
);

test.each([
  "$5 and $10, $5-$10, US$5/US$6",
  "5$ or 6$, 7$/8$",
  `$HOME/$USER $A:$B \${a}\${b} $(pwd)/$(date)`,
  'echo "$1" "$@" $? and $$',
  "售價$300，特價$ 200",
  "$$ is the PID and so is $$ here",
  "unfinished $x^2 and \\(y",
])("%j stays literal", (source) => {
  const view = mount(source);
  expect(view.text()).toBe(source);
  expect(view.all("p *")).toEqual([]);
});

test("an unclosed formula shows its source and spares the next section", () => {
  const view = mount("\\[\n\\frac{a_1}{b_1}\n# Next");
  expect(view.texts("p, h1")).toEqual(["\\[\n\\frac{a_1}{b_1}", "Next"]);
});

test("an invalid formula shows its source", async () => {
  const view = mount("$\\nope{1}$ $z_9$");
  await until(() => view.all(".katex").length);
  expect(log.map(({ request }) => request)).toContainEqual({ tex: "\\nope{1}", display: false });
  expect(view.texts(".md-unfinished")).toEqual(["$\\nope{1}$"]);
});

test("a formula cannot link, fetch, add markup or loop", () => {
  for (const tex of ["\\href{https://a.test}{a}", "\\includegraphics{https://a.test}", "\\text{<img src=x>}"]) {
    expect(typeset({ tex, display: false }) ?? "").not.toMatch(/<(a|img|mglyph)\b/);
  }
  expect(typeset({ tex: "\\def\\a{\\a\\a}\\a", display: false })).toBeNull();
});
