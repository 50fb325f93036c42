import { expect, test } from "./parley";
import { choose, withConversations } from "./sidebar";

test("starred come first, then the latest message; the filter reads titles", async ({ parley, page }) => {
  await withConversations(parley, "Alpha", "重構 parser", "Gamma");
  await choose(parley, "Alpha", "Star");
  await expect(parley.rows).toHaveText(["Alpha", "Gamma", "重構 parser"]);
  await parley.rows.last().click();
  await parley.say("mentions gamma");
  await expect(parley.rows).toHaveText(["Alpha", "重構 parser", "Gamma"]);

  await page.getByPlaceholder("Filter conversations").fill("GAM");
  await expect(parley.rows).toHaveText(["Gamma"]);
  await page.getByPlaceholder("Filter conversations").fill("構");
  await expect(parley.rows).toHaveText(["重構 parser"]);
});

test("commands and the window see each other live, with many replies at once", async ({ parley, page, model }) => {
  await parley.open();
  const exchanges = [await parley.begin("mine")];
  for (const title of ["theirs 1", "theirs 2"]) {
    const next = model.next();
    await parley.run("ask", "--detach", title);
    exchanges.push(await next);
  }
  for (const exchange of exchanges) exchange.text(`For ${exchange.message}`);
  await expect(page.getByRole("img", { name: "Replying" })).toHaveCount(3);
  await expect(parley.replies).toHaveText("For mine");

  const mine = (await parley.json("list")).find(({ title }) => title === "mine");
  expect(await parley.run("show", mine.id)).toContain("For mine");
  await parley.run("stop", mine.id);
  await expect(parley.turns).toHaveAttribute("data-status", "stopped");

  await parley.rows.filter({ hasText: "theirs 1" }).click();
  await expect(parley.replies).toHaveText("For theirs 1");
  for (const exchange of exchanges.slice(1)) exchange.finish(", done");
  await expect(parley.replies).toHaveText("For theirs 1, done");
  await expect(page.getByRole("img", { name: "Replying" })).toHaveCount(0);
  await expect(parley.rows.filter({ has: page.getByRole("img", { name: "1 unread" }) })).toHaveText([/theirs 2/]);
  await parley.rows.filter({ hasText: "theirs 2" }).click();
  await expect(page.getByRole("img", { name: "unread" })).toHaveCount(0);
});

test("archiving can be undone, and the funnel shows what is archived", async ({ parley }) => {
  await withConversations(parley, "Keep", "Away");
  await parley.rows.first().click();
  await parley.button("Archive").click();
  await expect(parley.rows).toHaveText(["Keep"]);
  await parley.button("Undo").click();
  await expect(parley.rows).toHaveText(["Away", "Keep"]);

  await choose(parley, "Away", "Archive");
  await parley.button("Show archived").click();
  await expect(parley.rows).toHaveText(["Away"]);
  await parley.button("Unarchive").click();
  await expect(parley.rows).toHaveCount(0);
});

test("rename, and delete only after a yes", async ({ parley, page }) => {
  await withConversations(parley, "Old name");
  await parley.rows.click();
  await choose(parley, "Old name", "Rename");
  await expect(page.getByLabel("Title")).toBeFocused();
  await page.keyboard.type("New name");
  await page.getByLabel("Title").dispatchEvent("keydown", { key: "Escape", keyCode: 229 });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("New name");

  await choose(parley, "New name", "Delete");
  await expect(parley.button("Cancel")).toBeFocused();
  await page.keyboard.press("Enter");
  expect(await parley.json("list")).toHaveLength(1);
  await choose(parley, "New name", "Delete");
  await parley.button("Delete").click();
  await expect(page.getByRole("heading", { name: "Assistant" })).toBeVisible();
  expect(await parley.json("list")).toEqual([]);
});

test("a long list draws only what shows, and pages in", async ({ parley, page }) => {
  await parley.open();
  await parley.run("ask", "the oldest");
  for (let batch = 0; batch < 11; batch++) {
    await Promise.all(Array.from({ length: 10 }, (_, n) => parley.run("ask", `chat ${batch} ${n}`)));
  }
  await page.reload();
  await parley.rows.first().hover();
  expect(await parley.rows.count()).toBeLessThan(50);
  await expect(async () => {
    await page.mouse.wheel(0, 2000);
    await expect(parley.rows.getByText("the oldest")).toBeVisible({ timeout: 300 });
  }).toPass();
});
