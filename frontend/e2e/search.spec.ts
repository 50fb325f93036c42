import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./audit";
import { expect, test } from "./parley";

/** Imports a conversation of 150 turns, with "kumquat" in the 5th turn's folded reasoning and twice in the 90th answer. */
async function withLongHistory(parley) {
  const rows = [];
  const add = (type, content) =>
    rows.push({
      type,
      uuid: `u${rows.length}`,
      parentUuid: rows.length ? `u${rows.length - 1}` : null,
      cwd: parley.home,
      timestamp: new Date(Date.UTC(2020, 0, 1, 0, rows.length)).toISOString(),
      message: { id: `m${rows.length}`, role: type, content },
    });
  for (let turn = 1; turn <= 150; turn++) {
    add("user", turn === 1 ? "Orchard notes" : `Question ${turn}`);
    add("assistant", [{ type: "thinking", thinking: turn === 5 ? "Perhaps a Kumquat 金桔" : "Hmm" }]);
    for (let step = 0; turn === 5 && step < 300; step++)
      add("assistant", [{ type: "thinking", thinking: `Step ${step}` }]);
    add("assistant", [{ type: "text", text: turn === 90 ? "A **kum**quat, or `kumquats`?" : `Answer ${turn}` }]);
  }
  const folder = join(parley.home, ".claude/projects/-orchard");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "long.jsonl"), rows.map((row) => JSON.stringify(row)).join("\n"));
  await parley.open();
  await parley.run("import");
}

async function search(page, text) {
  if (!(await page.locator("[cmdk-input]").count())) await page.keyboard.press("ControlOrMeta+k");
  await page.locator("[cmdk-input]").fill(text);
  await expect(page.locator("[data-palette]")).toHaveAttribute("data-palette", text);
}

/** The texts that have a colour, and whether each is in the window. */
const coloured = (page, name) =>
  page.evaluate(
    (name) =>
      [...(CSS.highlights.get(name) ?? [])].map((range) => {
        const { top } = range.getBoundingClientRect();
        return top > 44 && top < innerHeight - 100 ? String(range) : "out of sight";
      }),
    name,
  );

test("the palette opens a conversation at a folded match, with no model needed", async ({ parley, page }) => {
  await withLongHistory(parley);
  await parley.button("Search everything").click();
  await expect(page.getByRole("group", { name: "Recent conversations" })).toContainText("Orchard notes");
  await search(page, "桔");
  await expect(page.getByRole("option")).toHaveText([/Perhaps a Kumquat 金桔Thinking · Orchard notes/]);
  await expect(page.locator("mark")).toHaveText("桔");
  await audit(page.getByRole("dialog"));
  const [hit, ...others] = await parley.json("search", "桔");
  expect([hit.snippet, others]).toEqual(["Perhaps a Kumquat 金桔", []]);

  await page.keyboard.press("Escape");
  await expect(page.locator("[cmdk-input]")).toHaveValue("");
  await page.keyboard.type("perhaps KUM\n");
  await expect(page.locator(`[data-item="${hit.item}"]`)).toBeInViewport();
  await expect.poll(() => coloured(page, "current-match")).toEqual(["Perhaps", "Kum"]);
  await expect(parley.button("Show later steps")).toBeAttached();
  await expect(parley.composer).toBeFocused();
  await page.keyboard.press("Escape");
  await expect.poll(() => coloured(page, "current-match")).toEqual([]);
  await parley.button("Go to the latest message").click();
  await expect(parley.replies.last()).toHaveText("Answer 150");
});

test("the palette pages, filters and leaves out what is archived", async ({ parley, page }) => {
  await withLongHistory(parley);
  await parley.say("question of mine");
  await search(page, "question");
  await expect(page.getByRole("option").first()).toHaveText(/^question of mine/);
  await page.getByRole("option", { name: "Show more" }).click();
  await expect(page.getByRole("option")).toHaveCount(53);
  for (const [filter, choice, any, count] of [
    ["Source", "Parley", "Any source", 3],
    ["Agent", "Assistant", "Any agent", 3],
    ["Date", "Last 7 days", "Any time", 3],
  ]) {
    for (const [option, rows] of [
      [choice, count],
      [any, 13],
    ]) {
      await page
        .getByRole("dialog")
        .getByRole("button", { name: `${filter}: ` })
        .click();
      await page.getByRole("menuitemradio", { name: option, exact: true }).click();
      await expect(page.getByRole("option")).toHaveCount(rows);
    }
  }
  await search(page, "archive");
  await page.getByRole("group", { name: "Actions" }).getByRole("option").first().click();
  await expect(parley.button("Undo")).toBeVisible();
  await search(page, "mine");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches");
  await parley.button("Include archived").click();
  await expect(page.getByRole("option")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("the palette points out settings and runs actions that can run", async ({ parley, page }) => {
  await parley.open();
  await page.getByRole("button", { name: "Agent: " }).click();
  await expect(page.getByRole("menu")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.locator("[cmdk-input]")).toBeFocused();
  await search(page, "stop");
  await expect(page.getByRole("option", { name: "Stop the reply" })).toHaveAttribute("aria-disabled", "true");
  await expect(page.getByRole("option", { name: "Stop the reply" })).toContainText("Ctrl.");
  await search(page, "dark");
  await expect(page.locator("[cmdk-group-heading]")).toHaveText(["Settings", "Actions"]);
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-sought]")).toContainText("Dark");

  // It opens over a dialog too.
  await search(page, "switch dark");
  await page.keyboard.press("Enter");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await search(page, "proxy");
  await page.keyboard.press("Enter");
  await expect(page.locator("label[data-sought] input")).toBeFocused();
  await search(page, "keyboard short");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Find in this conversation");
});

test("find counts and steps through the whole conversation", async ({ parley, page }) => {
  await withLongHistory(parley);
  await parley.rows.click();
  await expect(parley.replies.last()).toHaveText("Answer 150");
  await expect(page.locator('[data-turn="90"]')).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+f");
  const [box, count] = [page.locator("[data-find]"), page.locator("search output")];
  await box.fill("QUAT");
  await expect(count).toHaveText("3 / 3");
  await expect(page.locator('[data-turn="90"]')).toBeInViewport();
  await expect.poll(() => coloured(page, "match")).toEqual(["quat"]);
  await expect.poll(() => coloured(page, "current-match")).toEqual(["quat"]);
  await audit(page.locator("search"));
  await box.press("Enter");
  await expect(count).toHaveText("1 / 3");
  await expect(page.getByText("Perhaps a Kumquat")).toBeInViewport();
  await parley.button("Previous match").click();
  await parley.button("Previous match").click();
  await expect(count).toHaveText("2 / 3");
  await expect(page.locator('[data-turn="90"]')).toBeInViewport();
  await box.fill("zebra");
  await expect(count).toHaveText("No matches");
  await box.press("Escape");
  await expect(parley.composer).toBeFocused();
  await parley.button("Find in this conversation").click();
  await expect(box).toBeFocused();

  const reply = await parley.begin("more");
  await box.fill("zebra");
  await expect(count).toHaveText("No matches");
  reply.text("A zebra");
  await expect(count).toHaveText("1 / 1");
});
