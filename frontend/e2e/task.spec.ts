import { audit } from "./audit";
import { expect, test } from "./parley";

const plan = (state) => ["update_plan", { steps: [{ text: "Look it up", state }] }];

test("a task plans, asks, shows its budget, and is stopped on its turn", async ({ parley, model, page }) => {
  await parley.open();
  await expect(page.getByRole("radio", { name: "Chat", exact: true })).toBeChecked();
  await page.getByRole("radio", { name: "Task" }).check();
  (await parley.begin("research")).call(plan("in_progress"), [
    "ask_user",
    { message: "Where?", fields: [{ title: "City", type: "text" }] },
  ]);
  await expect(parley.turns).toContainText("Round 1 of 100");
  await expect(parley.button("Send")).toBeVisible();
  await parley.button("Open the side panel").click();
  await expect(page.getByRole("complementary")).toContainText("Look it up");
  await expect(page.getByRole("tab")).toHaveText(["Plan", "Files", "Sub-agents"]);
  await audit(page.getByRole("complementary"));

  const next = model.next();
  await page.getByLabel("City").fill("Tainan");
  await parley.button("Submit").click();
  expect((await next).body.messages.at(-1).content).toBe('{"City":"Tainan"}');
  await parley.button("Stop", parley.turns).click();
  await expect(parley.turns).toHaveAttribute("data-status", "stopped");
  await expect(page.getByRole("button", { name: /^(Regenerate|Edit)$/ })).toHaveCount(0);
});

test("a task at its limit counts down, and that can be cancelled or switched off", async ({ parley, model, page }) => {
  await parley.open();
  await page.getByRole("radio", { name: "Task" }).check();
  await parley.say("hello");
  await page.getByRole("button", { name: /^Budget/ }).click();
  await page.getByLabel("Rounds in a turn").fill("2");
  await parley.button("Save").click();
  await expect(page.getByRole("button", { name: /^Budget/ })).toHaveText("2 rounds · $5");
  (await parley.begin("work")).call(plan("pending"));
  await parley.button("Cancel", page.locator("[data-countdown]")).click();
  await expect(page.locator("[data-countdown]")).toBeHidden();

  const next = model.next();
  await parley.button("Continue").click();
  (await next).call(plan("pending"));
  await expect(page.locator("[data-countdown]")).toContainText(/Continuing in \d+ s/);
  await expect(page.getByText("Continued automatically")).toBeVisible({ timeout: 30_000 });
});

test("opening a task puts its model and depth in the composer", async ({ parley, page }) => {
  await parley.open();
  const [, other] = await parley.json("provider", "models");
  await parley.run("ask", "--task", "--deep", "--model", other.ref, "hello");
  await parley.rows.click();
  await expect(page.getByRole("radio", { name: "Deep" })).toBeChecked();
  expect((await parley.say("again")).body.model).toBe(other.id);
});

test("a fork goes on from an earlier turn", async ({ parley }) => {
  await parley.open();
  await parley.say("one");
  await parley.say("two");
  await parley.turns.first().hover();
  await parley.button("Fork from here").first().click();
  await expect(parley.rows).toHaveCount(2);
  await expect(parley.messages).toHaveText(["one"]);
  expect(JSON.stringify((await parley.say("three")).body)).not.toContain("two");
});
