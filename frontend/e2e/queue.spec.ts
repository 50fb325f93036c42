import { audit } from "./audit";
import { expect, test } from "./parley";

async function enqueue(parley, ...texts) {
  for (const text of texts) {
    await parley.composer.fill(text);
    await parley.composer.press("Enter");
    await expect(parley.page.locator("[data-queued]").last()).toContainText(text);
  }
}

async function pick(parley, text, action) {
  await parley.button("More actions", parley.page.locator("[data-queued]", { hasText: text })).click();
  await parley.page.getByRole("menuitem", { name: action }).click();
}

test("Enter queues while the button is Stop, and Stop pauses the queue", async ({ parley, page }) => {
  await parley.open();
  await parley.begin("first");
  await expect(parley.button("Stop")).toBeVisible();
  await enqueue(parley, "apples", "pears", "plums");
  await parley.button("Stop").click();
  const queue = page.getByRole("region", { name: "Queue" });
  await expect(queue).toContainText("Queue paused · 3");
  await audit(queue);

  await pick(parley, "plums", "Earlier");
  await pick(parley, "apples", "Delete");
  await pick(parley, "pears", "Edit");
  await page.getByRole("dialog").getByRole("textbox").fill("figs");
  await parley.button("Save").click();
  await expect(page.locator("[data-queued]")).toHaveText([/plums/, /figs/]);
  await parley.button("Resume").click();
  await expect(parley.messages).toHaveText(["first", "plums", "figs"]);
  await expect(queue).toBeHidden();
});

test("the bubble says whether it steered or interrupted", async ({ parley, model, page }) => {
  await parley.open();
  const first = await parley.begin("first");
  first.text("So far.");
  await expect(parley.replies).toHaveText("So far.");
  await enqueue(parley, "shorter", "start again", "never");
  // It is ticked once the runtime says so, which check() does not wait for.
  await page.getByRole("radio", { name: "Manual" }).click();
  await expect(page.getByRole("radio", { name: "Manual" })).toBeChecked();
  await parley.button("Steer").first().click();
  await expect(page.getByText("Goes in after the present step")).toBeVisible();
  const next = model.next();
  first.finish();
  expect((await next).body.messages.at(-1).content).toBe("shorter");
  await expect(page.locator("[data-via]")).toHaveText("Steered the running turn");
  await expect(parley.button("Copy", page.locator("[data-via]").locator("../.."))).toHaveCount(1);

  await parley.button("Start now").first().click();
  await expect(parley.turns.first()).toHaveAttribute("data-status", "superseded");
  await expect(parley.turns.last().locator("[data-via]")).toHaveText("Interrupted the last turn");
  await expect(parley.turns.last()).toHaveAttribute("data-status", "completed");
  await parley.button("Clear").click();
  await parley.button("Yes, remove it").click();
  await expect(page.locator("[data-queued]")).toHaveCount(0);
  await expect(parley.messages).toHaveText(["first", "shorter", "start again"]);
});

test("a scheduled message waits across a restart, and can be sent early", async ({ parley, page }) => {
  await parley.open();
  await parley.composer.fill("good morning");
  await parley.button("Other ways to send").click();
  await page.getByRole("menuitem", { name: "Send later" }).click();
  await page.getByLabel("Day").fill("2001-01-01");
  await expect(parley.button("Schedule")).toBeDisabled();
  await page.getByLabel("Day").fill("2099-03-04");
  await page.getByLabel("Time", { exact: true }).fill("09:07");
  await parley.button("Schedule").click();
  await expect(page.locator("[data-queued]")).toContainText("Mar 4, 2099, 9:07");
  await parley.restart();
  await parley.rows.click();
  await parley.button("Send now").click();
  await expect(parley.replies).toHaveText("Echo: good morning");
});
