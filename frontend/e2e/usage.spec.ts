import { readFileSync } from "node:fs";
import { audit } from "./audit";
import { expect, test } from "./parley";

async function openUsage(person) {
  await person.button("Other actions").click();
  await person.page.getByRole("menuitem", { name: "Usage" }).click();
}

async function openCredits(person) {
  await person.button("Settings").click();
  await person.page.getByRole("tab", { name: "Credits" }).click();
  return person.page.getByRole("tabpanel", { name: "Credits" });
}

test("the owner charts usage, exports it, and is held to a budget", async ({ parley, page }) => {
  await parley.open();
  await parley.say("one");
  await openUsage(parley);
  await expect(page.getByRole("table", { name: "By model" }).getByRole("row").last()).toHaveText("mock/m11,234$0.0042");
  await expect(page.getByRole("table", { name: "By person" })).toHaveCount(0);
  await parley.run("ask", "two");
  await audit(page.getByRole("img", { name: "Cost by day. The most was $0.0084" }));

  const saved = page.waitForEvent("download");
  await parley.button("Export CSV").click();
  expect((await saved).suggestedFilename()).toMatch(/^parley-usage-.*\.csv$/);
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(/^\uFEFFday,.*,owner,Assistant,mock\/m1,/s);

  await parley.button("Set a budget").click();
  await page.getByLabel("US dollars a month").fill("0,5");
  await parley.button("Save").click();
  await expect(page.getByRole("alert")).toContainText("“0,5” is not an amount");
  await page.getByLabel("US dollars a month").fill("0.005");
  await parley.button("Save").click();
  await expect(page.getByText("used $0.0084 of $0.005 this month")).toBeVisible();
  await parley.rows.first().click();
  await parley.composer.fill("three");
  await parley.composer.press("Enter");
  await expect(page.getByRole("alert")).toContainText("This month’s budget of US$0.005 is used up");
});

test("a member is told that no credits are left, and goes on once some are granted", async ({ parley }) => {
  await parley.open();
  const mei = await parley.invite("Mei");
  await mei.composer.fill("hello");
  await mei.composer.press("Enter");
  await expect(mei.page.getByRole("alert")).toContainText("You have no credits left");

  const settings = await openCredits(parley);
  await parley.button("Change the price of mock/m1").click();
  await settings.getByLabel("Input").fill("10");
  await settings.getByLabel("Output").fill("0");
  await parley.button("Save").click();
  await expect(settings).toContainText("$10 in · $0 out");
  await parley.button("Grant credits to Mei").click();
  await settings.getByRole("textbox", { name: "Credits" }).fill("1,000");
  await parley.button("Grant").click();
  await expect(settings).toContainText("1,000 credits");

  await mei.button("Retry").click();
  await expect(mei.replies).toHaveText("Echo: hello");
  await expect(settings).toContainText("998.8 credits");
  const own = await openCredits(mei);
  await expect(own.getByRole("list", { name: "History" })).toContainText(/1,234 tokens-1.2.*Granted by owner/);
  await expect(own.getByRole("button")).toHaveCount(0);
  await audit(own);
});
