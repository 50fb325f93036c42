import { audit } from "./audit";
import { expect, test } from "./parley";

test("a delegation shows as a card, a branch and a timeline of its own", async ({ parley, model, page }) => {
  await parley.open();
  await parley.run("agent", "add", "Boss", "--delegate", "Assistant");
  await page.getByRole("radio", { name: /^Boss/ }).click();
  const boss = await parley.begin("lead");
  const child = model.next();
  boss.call(["delegate", { agent: "Assistant", task: "read it" }]);
  (await child).call(["read_page", { url: "https://example.com/" }]);

  const card = page.locator('[data-kind="delegation"]');
  await expect(card.locator("[data-standing]")).toHaveText("waiting");
  await expect(parley.rows.nth(1).locator("[data-rails]")).toBeVisible();
  await audit(card);
  const answer = model.next();
  await parley.button("Deny", card).click();
  (await answer).finish("I may not.");
  await expect(card).toContainText("I may not.");
  await parley.button("Show in the side panel").click();
  await expect(page.getByRole("complementary").locator('[data-kind="user"]')).toHaveText("read it");

  await parley.button("Accept", card).click();
  await expect(card.locator("[data-standing]")).toHaveText("accepted");
  await parley.button("Go to Assistant’s conversation", card).click();
  await expect(page.getByRole("region", { name: "Delegated task" })).toContainText("Delegated by “lead”");
  await expect(parley.composer).toHaveAttribute("placeholder", /has ended/);
});

test("@ hands a message to an agent, whose task can be cancelled", async ({ parley, model, page }) => {
  await parley.open();
  await parley.composer.pressSequentially("@Edi");
  await expect(page.getByRole("tab")).toHaveText(["Files", "Agents"]);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Goes to Editor as a task")).toBeVisible();
  const asked = model.next();
  await page.keyboard.type("tighten this\n");
  expect((await asked).body.messages[0].content).toContain("You edit and translate");
  await parley.button("Cancel the task").click();
  await parley.button("Yes, cancel it").click();
  await expect(page.locator('[data-kind="delegation"] [data-standing]')).toHaveText("cancelled");
});

async function groupOf(parley, ...titles) {
  await parley.open();
  for (const title of [...titles, "outsider"]) await parley.run("ask", title);
  for (const title of titles) await parley.rows.getByText(title).click({ modifiers: ["ControlOrMeta"] });
  await parley.button("New group").click();
  await parley.page.getByRole("dialog").getByRole("textbox").fill("Fruit");
  await parley.page.keyboard.press("Enter");
  await expect(parley.page.getByRole("dialog")).toBeHidden();
  await expect(parley.rows).toHaveText([...titles, "outsider"]);
}

test("a group splits into panes, whose sizes survive a restart", async ({ parley, page }) => {
  await groupOf(parley, "apples", "pears");
  await parley.rows.first().click();
  await parley.button("Split").click();
  const panes = page.locator("[data-pane]");
  await expect(panes).toHaveText([/Echo: apples/, /Echo: pears/]);
  await panes.last().getByText("Echo: pears").click();
  (await parley.begin("more")).text("Some");
  await expect(panes.last()).toContainText("Some");
  await expect(page.locator("[data-team] [data-standing]")).toHaveText(["1 running", "1 done"]);
  await audit(panes.first());

  const edge = await panes.first().boundingBox();
  await page.mouse.click(edge.x + edge.width - 2, edge.y + 200);
  await expect(page.locator("h1")).toHaveText("pears");
  await page.getByRole("separator").focus();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => parley.stored()).toContain('"sizes"');
  const { width } = await panes.first().boundingBox();
  expect(width).toBeGreaterThan((await panes.last().boundingBox()).width + 20);
  await parley.restart();
  await parley.rows.first().click();
  await expect.poll(async () => (await panes.first().boundingBox()).width).toBeCloseTo(width, -1);
  await parley.button("Merge panes").click();
  await expect(parley.messages).toHaveText(["apples"]);
});

test("members and groups are dragged about, and dissolving deletes nothing", async ({ parley, page }) => {
  await groupOf(parley, "apples", "pears", "plums");
  const row = (title) => parley.rows.getByText(title);
  await row("plums").dragTo(row("apples"));
  await expect(parley.rows).toHaveText(["plums", "apples", "pears", "outsider"]);
  await row("apples").dragTo(row("outsider"));
  await expect(parley.rows).toHaveText(["plums", "pears", "outsider", "apples"]);

  await parley.button("New folder").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Shelf");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  const [group, folder] = [page.locator("[data-group]"), page.locator("[data-section]")];
  await group.dragTo(folder);
  await folder.click();
  await expect(group).toBeHidden();
  await folder.click();
  await group.hover();
  await parley.button("Actions of the group").click();
  await page.getByRole("menuitem", { name: /^Dissolve/ }).click();
  await expect(group).toBeHidden();
  await expect(parley.rows).toHaveCount(4);
});

test("Compare sends one message to two models, side by side", async ({ parley, model, page }) => {
  await parley.open();
  await parley.say("hello");
  await parley.composer.fill("which?");
  await parley.button("Other ways to send").click();
  await page.getByRole("menuitem", { name: "Compare" }).click();
  await audit(page.getByRole("dialog"));
  const asked = [model.next(), model.next()];
  await parley.button("Send to 2").click();
  for (const exchange of await Promise.all(asked)) exchange.finish(`By ${exchange.body.model}`);
  const answers = page.locator('[data-pane] [data-turn="2"] [data-kind="assistant"]');
  await expect(answers).toHaveText([/^By/, /^By/]);
  expect(new Set(await answers.allTextContents()).size).toBe(2);
  await expect(parley.composer).toHaveValue("");
});
