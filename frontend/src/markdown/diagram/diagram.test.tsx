// @vitest-environment jsdom
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { mount, until } from "../testing/mount";
import { installWorkers } from "../testing/workers";
import { cleanSvg } from "./clean";

vi.setConfig({ testTimeout: 30_000 });
// Mermaid measures text from its own tables when there is no canvas; jsdom would complain at each ask.
HTMLCanvasElement.prototype.getContext = () => null;
const log = installWorkers();
document.head.appendChild(document.createElement("style")).textContent = readFileSync("src/tokens.css", "utf8");

const fence = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\`\n`;
const svgOf = (view: ReturnType<typeof mount>) => decodeURIComponent(view.all("img")[0]?.getAttribute("src") ?? "");

test("a diagram is drawn once its fence closes, follows the theme and can show its source", async () => {
  const text = fence("flowchart LR\n  A[開始] --> B");
  const view = mount(text.slice(0, -4), true);
  expect(log).toEqual([]);
  view.show(text, true);
  await until(() => svgOf(view));
  const light = svgOf(view);
  expect(light).toContain("開始");

  view.show(text, true, true);
  await until(() => svgOf(view) !== light);
  expect(svgOf(view)).toContain("開始");

  await view.click("button");
  expect(view.texts("pre")).toEqual(["flowchart LR\n  A[開始] --> B\n"]);
});

test("an invalid diagram shows its source", async () => {
  const view = mount(fence("not a diagram") + fence("flowchart LR\n  C --> D"));
  await until(() => svgOf(view));
  expect(view.texts("pre")).toEqual(["not a diagram\n"]);
});

test("a diagram cannot loosen its settings, link or fetch", async () => {
  const source = [
    '%%{init: {"securityLevel": "loose", "htmlLabels": true, "themeVariables": {"mainBkg": "#123456"}}}%%',
    "flowchart LR",
    'A["<img src=x onerror=alert(1)>"] --> B@{ img: "http://127.0.0.1/p.png" }',
    'click A "https://a.test"',
  ];
  const view = mount(fence(source.join("\n")));
  await until(() => svgOf(view));
  expect(svgOf(view)).not.toMatch(/<(img|image|a|foreignObject)\b|href=|#123456/);
});

test("cleaning keeps the drawing and nothing active", () => {
  const svg = '<svg onload="x()"><script>x()</script><image href="a"/><a href="b"><text>kept</text></a></svg>';
  expect(cleanSvg(svg)).toBe('<svg xmlns="http://www.w3.org/2000/svg"><text>kept</text></svg>');
});
