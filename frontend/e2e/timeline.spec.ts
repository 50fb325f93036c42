import { expect, test } from "./parley";

const paragraphs = (from, count) => Array.from({ length: count }, (_, n) => `Paragraph ${from + n}.\n\n`).join("");

test("Markdown streams into tables, code, maths and diagrams", async ({ parley, page }) => {
  await parley.open();
  const exchange = await parley.begin("hi");
  const answer =
    "先選**「甲」**再選\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n- [x] done\n\n$r^2$ costs NT$300\n\n" +
    "```go\nfunc main() {}\n```\n\n```mermaid\ngraph LR\n  Ask --> Answer\n```\n";
  for (const character of answer) exchange.text(character);
  exchange.finish();
  await expect(parley.replies.locator("strong")).toHaveText("「甲」");
  await expect(page.getByRole("cell")).toHaveText(["1", "2"]);
  await expect(parley.replies.locator(".katex")).toHaveCount(1);
  await expect(parley.replies.getByText("func", { exact: true })).toBeVisible();
  await expect(parley.replies.getByRole("img", { name: "Diagram" })).toBeVisible({ timeout: 60_000 });
  await parley.button("Copy", parley.replies).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("func main() {}");
});

test("text stays text, and nothing is fetched or opened unasked", async ({ parley, page, model }) => {
  const pixel = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  model.routes["/p.gif"] = (response) => response.end(pixel);
  const tag = '<img src=x onerror="window.hit=1">';
  await parley.open();
  await page.evaluate(() => {
    window.opened = [];
    window.open = (url) => window.opened.push(url);
  });
  await parley.say(
    tag,
    `${tag}\n\n[a](javascript:window.hit=1) [b](file:///x) [web](${model.url}/page)\n\n![](${model.url}/p.gif?d=canary)`,
  );
  await expect(parley.rows).toHaveText(tag);
  await expect(parley.replies).toContainText(tag);
  await parley.replies.getByRole("link").click();
  expect(await page.evaluate(() => [window.hit, window.opened])).toEqual([undefined, [`${model.url}/page`]]);

  // The content policy is the second line.
  await page.evaluate(
    (url) => new Promise((onerror) => Object.assign(new Image(), { onerror, src: url })),
    `${model.url}/p.gif`,
  );
  expect(model.paths.join()).not.toContain("p.gif");
  await page.getByRole("button", { name: /Load the image from 127\.0\.0\.1/ }).click();
  await expect(parley.replies.locator("img")).toHaveAttribute("src", /^data:image\/gif/);
});

test("the view follows the stream until the reader scrolls up", async ({ parley, page }) => {
  await parley.open();
  const exchange = await parley.begin("hi");
  exchange.text(paragraphs(0, 60));
  await expect(page.getByText("Paragraph 59.")).toBeInViewport();
  exchange.text(paragraphs(60, 20));
  await expect(page.getByText("Paragraph 79.")).toBeInViewport();

  await parley.timeline.hover();
  await page.mouse.wheel(0, -10_000);
  await expect(page.getByText("Paragraph 0.")).toBeInViewport();
  exchange.text(paragraphs(80, 20));
  await expect(page.getByText("Paragraph 99.")).toBeAttached();
  await expect(page.getByText("Paragraph 0.")).toBeInViewport();

  await parley.button("Go to the latest message").click();
  exchange.finish(paragraphs(100, 20));
  await expect(page.getByText("Paragraph 119.")).toBeInViewport();
});

test("a long conversation is read through a bounded window, without jumping", async ({ parley, page }) => {
  await parley.open();
  const { conversation } = await parley.json("ask", "turn 1");
  for (let n = 2; n <= 100; n++) await parley.run("ask", "--in", conversation, `turn ${n}`);
  await parley.rows.click();
  await expect(parley.replies.last()).toBeInViewport();
  expect(await parley.turns.count()).toBeLessThan(30);

  const turn = (n) => page.locator(`[data-turn="${n}"]`);
  const edge = async (locator) => Number(await locator.getAttribute("data-turn"));
  for (let first = await edge(parley.turns.first()); first > 1; first = await edge(parley.turns.first())) {
    const before = await turn(first).evaluate((row) => {
      row.closest("[data-timeline]").scrollTop = 0;
      return row.getBoundingClientRect().top;
    });
    await expect(turn(first - 1)).toBeAttached();
    await expect.poll(async () => Math.abs((await turn(first).boundingBox()).y - before)).toBeLessThan(2);
  }
  await expect(parley.turns).toHaveCount(60);

  for (let last = 60; last < 100; last = await edge(parley.turns.last())) {
    await parley.timeline.evaluate((view) => view.scrollTo(0, view.scrollHeight));
    await expect(turn(last + 1)).toBeAttached();
  }
  await expect(parley.replies).toHaveText(Array.from({ length: 60 }, (_, n) => `Echo: turn ${n + 41}`));
  await parley.say("one more");
  await expect(parley.replies.last()).toBeInViewport();
});
