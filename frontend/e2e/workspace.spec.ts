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
    await parley.button("Merge or remove…").click();
  };
  await manage();
  await expect(page.getByRole("dialog")).toContainText(/would lose the following.*notes\.md/);
  await page.keyboard.press("Escape");
  await parley.button("1 file changed").click();
  await parley.button("Commit").click();
  await page.getByRole("dialog").getByLabel("Message").fill("Add notes");
  await parley.button("Commit 1 file").click();
  await manage();
  await parley.button("Merge into main").click();
  await expect(page.getByRole("dialog")).toContainText("would lose nothing");
  expect(shop.read("notes.md")).toBe("new");
  await parley.button("Remove the worktree").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(shop.git("branch", "--list")).toBe("* main\n");
  await expect(parley.replies).toHaveText("Edited.");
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
  const groups = page.locator("[data-group]");
  await groups.click();
  await expect(parley.rows).toHaveCount(0);
  await groups.click();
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
