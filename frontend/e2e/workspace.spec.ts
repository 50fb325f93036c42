import { audit } from "./audit";
import { withCoder } from "./coder";
import { expect, test } from "./parley";

async function unasked(parley) {
  const shop = await withCoder(parley);
  await shop.choose("Mode", "Auto");
  return shop;
}

test("a turn's changes are quoted, restored and brought back", async ({ parley, page }) => {
  const shop = await unasked(parley);
  await shop.send("edit src/price.go const price = 2\\n ;; edit notes.md new");
  await parley.button("2 files changed").click();
  await page.locator("[data-changed]", { hasText: "price.go" }).click();
  await parley.button("Line 1 +").click();
  await parley.button("Quote").click();
  await expect(parley.composer).toHaveValue("src/price.go:1\n```diff\n+const price = 2\n```\n");
  await audit(page.getByRole("complementary", { name: "Changes" }));

  shop.write("notes.md", "mine");
  await parley.button("Restore").click();
  await expect(page.getByRole("checkbox", { name: /notes\.md.*someone else/ })).not.toBeChecked();
  await audit(page.getByRole("dialog"));
  await parley.button("Restore 1 file").click();
  await expect(page.getByText("You restored 1 file.")).toBeVisible();
  expect([shop.read("src/price.go"), shop.read("notes.md")]).toEqual(["package shop\n\nconst price = 1\n", "mine"]);

  await parley.button("Undo", page.locator("[data-restore]")).click();
  await parley.button("Restore 1 file").click();
  await expect.poll(() => shop.read("src/price.go")).toBe("const price = 2\n");
});

test("work in a worktree is committed, merged and removed", async ({ parley, page }) => {
  const shop = await unasked(parley);
  await shop.choose("Place", "New worktree");
  await expect(parley.button("Start from: main")).toBeVisible();
  await shop.send("edit notes.md new");
  expect(shop.read("notes.md")).toBeUndefined();

  const manage = async () => {
    await page.locator("[data-worktree]").hover();
    await parley.button("Merge or remove…", page.locator("[data-worktree]")).click();
  };
  await manage();
  await expect(page.getByRole("dialog")).toContainText(/would lose the following.*notes\.md/);
  await page.keyboard.press("Escape");
  await parley.button("1 file changed").click();
  await parley.button("Commit").click();
  await page.getByRole("dialog").getByLabel("Message").fill("Add notes");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await manage();
  await parley.button("Merge into main").click();
  await expect(page.getByRole("dialog")).toContainText("would lose nothing");
  await expect(parley.button("Merge into main")).toBeHidden();
  expect(shop.read("notes.md")).toBe("new");
  await page.keyboard.press("Escape");

  await expect(page.locator("[data-reach]")).toContainText("Its own worktree");
  await shop.send("edit notes.md newer");
  await parley.button("Merge or remove…").last().click();
  await expect(parley.button("Commit, and merge into main")).toBeDisabled();
  await page.getByLabel("Commit message").fill("Renew the notes");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("would lose nothing");
  expect(shop.git("log", "--format=%s", "-2")).toBe("Renew the notes\nAdd notes\n");
  await parley.button("Remove the worktree").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(shop.git("branch", "--list")).toBe("* main\n");
  await expect(parley.replies).toHaveText(["Edited.", "Edited."]);
  await expect(page.locator("[data-reach]")).toContainText("is not there");
  await manage();
  await expect(page.getByRole("dialog")).toContainText("This worktree has been removed");
});

test("closing a dialog that waits for a turn removes nothing", async ({ parley, page }) => {
  const shop = await unasked(parley);
  await shop.choose("Place", "New worktree");
  await shop.send("say here ;; wait", "running");
  await expect(parley.replies).toHaveText("here");
  await page.locator("[data-worktree]").hover();
  await parley.button("Merge or remove…").click();
  await expect(page.getByRole("dialog")).toContainText("Waiting until no turn runs");
  await expect(parley.button("Remove the worktree")).toBeHidden();
  await parley.run("stop", (await parley.json("list"))[0].id);
  await expect(parley.button("Remove the worktree")).toBeVisible();
  await page.keyboard.press("Escape");

  await parley.button("Agents").click();
  await page.getByRole("main").getByRole("button", { name: "shop", exact: true }).click();
  await parley.button("Delete").click();
  await expect(page.getByRole("alert")).toContainText("Its worktree stays on disk");
});

test("Delete says which folders go, and a scratch folder has no Commit", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await expect(page.getByRole("combobox")).toBeHidden();
  await shop.choose("Project", "Temporary");
  await shop.choose("Mode", "Auto");
  await shop.send("edit notes.md new");
  await parley.button("1 file changed").click();
  await expect(parley.button("Restore")).toBeVisible();
  await expect(parley.button("Commit")).toBeHidden();
  const warns = async (text) => {
    await parley.rows.click({ button: "right" });
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await expect(page.getByRole("dialog")).toContainText(text);
    await page.keyboard.press("Escape");
  };
  await warns("Its scratch folder goes too");
  await shop.choose("Project", "shop");
  await expect(page.locator("[data-reach]")).toContainText(shop.folder);
  await warns(/shop stay\.The files in .*scratch.* stay/);
});

test("a narrow window shows what is restored, and the quote", async ({ parley, page }) => {
  const shop = await unasked(parley);
  await shop.send("edit src/a/very/long/path/that/goes/on/and/on/and/on/and/on/until/it/wraps/twice/name.go hello");
  await page.setViewportSize({ width: 390, height: 760 });
  await parley.button("1 file changed").click();
  await parley.button("Restore").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByText(/name\.go$/)).toBeInViewport({ ratio: 1 });
  await dialog.getByRole("button", { name: /^Show the change/ }).click();
  await expect(dialog.locator("[data-diff]")).toContainText("hello");
  await parley.button("Cancel").click();
  await parley.button("Line 1 +").click();
  await parley.button("Quote").click();
  await expect(page.getByRole("complementary", { name: "Changes" })).toBeHidden();
  await expect(parley.composer).toHaveValue(/\+hello/);
});

test("a long diff draws only what shows", async ({ parley, page }) => {
  const shop = await unasked(parley);
  await shop.send("hello");
  shop.write("long.go", Array.from({ length: 20_000 }, (_, i) => `const c${i} = ${i}\n`).join(""));
  await parley.button("Changes").click();
  const diff = page.locator("[data-diff]");
  await diff.focus();
  await page.keyboard.press("End");
  await expect(diff).toContainText("c19999");
  expect(await diff.getByRole("button").count()).toBeLessThan(200);
});

test("conversations are listed under their project, and dragged into folders", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await shop.send("hello");
  const groups = page.locator("[data-section]");
  await groups.click();
  await expect(parley.rows).toHaveCount(0);
  await groups.click();
  await groups.click({ button: "right" });
  await expect(page.getByRole("menuitem", { name: "Import conversations…" })).toBeVisible();
  await page.keyboard.press("Escape");
  for (const name of ["First", "Second"]) {
    await parley.button("New folder").click();
    await page.getByRole("dialog").getByRole("textbox").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await groups.getByText("Second").dragTo(groups.getByText("First"));
  await expect(groups).toHaveText(["Second", "First", "shop"]);
  await parley.rows.dragTo(groups.getByText("First"));
  await expect.poll(async () => (await parley.json("list"))[0].folder).toBeTruthy();
  await groups.getByText("First").click();
  await expect(parley.rows).toHaveCount(0);
  await audit(groups.first());
});
