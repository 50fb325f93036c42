import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./audit";
import { expect, test } from "./parley";
import { choose, withConversations } from "./sidebar";

async function settings(parley, tab) {
  await parley.button("Settings").click();
  await parley.page.getByRole("tab", { name: tab }).click();
  return parley.page.getByRole("tabpanel", { name: tab });
}

async function downloaded(parley, act) {
  const [download] = await Promise.all([parley.page.waitForEvent("download"), act()]);
  const path = join(parley.home, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test("several are archived from their menu or the bar, and settings restores or deletes them", async ({ parley }) => {
  await withConversations(parley, "One", "Two", "Three");
  async function selectTwo() {
    await choose(parley, "One", "Select");
    await parley.rows.filter({ hasText: "Two" }).click();
  }
  await selectTwo();
  await choose(parley, "Two", "Archive 2 conversations");
  await expect(parley.rows).toHaveText(["Three"]);
  await parley.button("Undo").click();
  await expect(parley.rows).toHaveCount(3);
  await selectTwo();
  await parley.button("Archive 2 conversations").click();
  await expect(parley.rows).toHaveText(["Three"]);

  const archived = await settings(parley, "Archived");
  await parley.button("Delete “Two” for good").click();
  await audit(parley.button("Delete for good"));
  await parley.button("Delete for good").click();
  await expect(archived.getByRole("listitem")).toHaveText([/One/]);
  await parley.button("Restore “One”").click();
  await expect(archived).toContainText("Nothing is archived");
  await expect(parley.rows).toHaveText(["Three", "One"]);
});

test("a folder's menu leads to its auto-archive", async ({ parley, page }) => {
  await parley.open();
  await parley.button("New folder").click();
  await page.getByLabel("Name").fill("Work");
  await parley.button("Save").click();
  await page.locator("[data-section]").hover();
  await parley.button("More actions").click();
  await page.getByRole("menuitem", { name: "Auto-archive" }).click();
  await page.getByRole("combobox", { name: "Work" }).selectOption("After 14 idle days");
  await expect(page.getByRole("combobox", { name: "Work" })).toHaveValue("14");
  await parley.restart();
  await expect((await settings(parley, "Archived")).getByRole("combobox", { name: "Work" })).toHaveValue("14");
});

test("unread work shows in every client until one of them opens it", async ({ parley, page, context }) => {
  await parley.open();
  const other = await context.newPage();
  await other.goto(page.url());
  await parley.run("ask", "--detach", "News");
  for (const client of [page, other]) await expect(client.getByRole("img", { name: "1 unread" })).toBeVisible();
  await other.locator("[data-conversation]").click();
  await expect(page.getByRole("img", { name: "unread" })).toHaveCount(0);
  expect(await parley.run("list")).not.toContain("●");
});

test("the menu saves each format", async ({ parley }) => {
  await withConversations(parley, "a/b 報告");
  for (const [format, ending, start] of [
    ["Markdown", "md", "# a/b"],
    ["a web page", "html", "<!doctype"],
    ["JSON", "json", '{"format"'],
  ]) {
    const path = await downloaded(parley, () => choose(parley, "報告", `Export as ${format}`));
    expect(path).toContain(`a b 報告.${ending}`);
    expect(readFileSync(path, "utf8").slice(0, start.length)).toBe(start);
  }
});

test("a backup is saved and restored, and the page comes back by itself", async ({ parley, page }) => {
  await withConversations(parley, "Before");
  const backups = await settings(parley, "Backups");
  await expect(backups).toContainText("deleted text lasts that long");
  await expect(backups.getByRole("radio", { name: "On" })).toBeChecked();
  const saved = await downloaded(parley, () => parley.button("Back up…").click());
  await parley.run("ask", "After");

  async function restore(path) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), parley.button("Choose the file…").click()]);
    await chooser.setFiles(path);
  }
  await parley.button("Restore…").click();
  writeFileSync(join(parley.home, "other"), "not one".repeat(1e6));
  await restore(join(parley.home, "other"));
  await audit(backups.getByText("That is not a backup"));
  await restore(saved);
  await expect(page.getByText("Restored. The data from before")).toBeVisible();
  await expect(parley.rows).toHaveText(["Before"]);

  const aside = (await parley.json("restore", "--list")).find(({ kind }) => kind === "replaced");
  await parley.run("restore", aside.name);
  await expect(parley.rows).toHaveText(["After", "Before"]);
});

test("damage that the daily backup finds is shown, with the way to the backups", async ({ parley, page }) => {
  await withConversations(parley, "Sound");
  await parley.run("ask", `Long ${"overflow ".repeat(3000)}`);
  await parley.run("quit");
  const data = join(parley.home, "data/parley");
  const database = readFileSync(join(data, "parley.db"));
  // A page in the middle of a long text, which no start reads.
  const at = database.indexOf("overflow ".repeat(450));
  writeFileSync(join(data, "parley.db"), database.fill(0xff, at - (at % 4096), at));
  rmSync(join(data, "backups"), { recursive: true, force: true });
  await parley.restart();

  await parley.rows.filter({ hasText: "Long" }).click();
  await page.getByRole("alert").filter({ hasText: "Retry" }).getByRole("button", { name: "Restore a backup" }).click();
  await expect(page.getByText("Backups on this computer")).toBeVisible();
  await page.keyboard.press("Escape");
  await parley.rows.filter({ hasText: "Sound" }).click();

  const backups = await settings(parley, "Backups");
  for (const name of ["Off", "On"]) {
    await backups.getByText(name, { exact: true }).click();
    await expect(backups.getByRole("radio", { name })).toBeChecked();
  }
  await expect(backups).toContainText("Today’s backup could not be made");
  await page.keyboard.press("Escape");
  await parley.button("Restore a backup").click();
  await expect(backups).toBeVisible();
});
