import { expect, test } from "./parley";

test("the menu appears with a second model", async ({ parley, page, model }) => {
  model.models = ["only"];
  await parley.open();
  await parley.say("hi");
  await expect(page.getByRole("button", { name: /^Model:/ })).toBeHidden();

  model.models = ["only", "qwen3:8b"];
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("button", { name: /^Model:/ }).click();
  await expect(page.getByRole("option", { name: "qwen3:8b mock" }).locator("[data-maker=qwen]")).toBeVisible();
  await expect(page.getByRole("combobox")).toBeHidden();
});

test("model and depth are remembered, and apply to later turns only", async ({ parley, page, model }) => {
  model.models = ["m1", "gpt-5"];
  await parley.open();
  await parley.button("Model: m1").or(parley.button("Model: gpt-5")).click();
  await page.getByRole("option", { name: "m1" }).click();
  await parley.say("one");

  await page.keyboard.press("Control+Shift+M");
  await expect(page.getByRole("option", { name: "m1", selected: true })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(parley.composer).toBeFocused();
  await page.getByRole("radio", { name: "Deep" }).check();
  await parley.restart();
  await parley.rows.click();
  await expect(page.getByRole("radio", { name: "Deep" })).toBeChecked();
  await expect(parley.turns).toHaveCount(1);

  expect((await parley.say("two")).body).toMatchObject({ model: "gpt-5", reasoning_effort: "high" });
  await expect(page.locator("[data-facts]")).toHaveText([/^m1 · \d/, /^gpt-5 · Deep/]);
});

test("a remembered model that is gone gives way to the default", async ({ parley, page, model }) => {
  await parley.open();
  await parley.run("provider", "add", "spare", "--kind", "compatible", "--url", model.url);
  await parley.button("Model: m1").click();
  await page.getByRole("option", { name: "m2 spare" }).click();
  await expect(parley.button("Model: m2")).toBeVisible();
  await parley.run("provider", "remove", "spare");
  await expect(parley.button("Model: m1")).toBeVisible();
  expect((await parley.say("hi")).body.model).toBe("m1");
});

test("a long menu has search and favourites", async ({ parley, page, model }) => {
  model.models = Array.from({ length: 400 }, (_, n) => `model-${String(n).padStart(3, "0")}`);
  await parley.open();
  await page.getByRole("button", { name: /^Model:/ }).click();
  await page.getByRole("combobox").fill("DEL 399");
  await expect(page.getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("option", { selected: true })).toContainText("model-399");
  await page.keyboard.press("Control+d");
  await page.getByRole("combobox").fill("250");
  await page.locator("[data-favourite]").click();

  await page.reload();
  await page.getByRole("button", { name: /^Model:/ }).click();
  await expect(page.getByRole("group", { name: "Favourites" }).getByRole("option")).toHaveText([/250/, /399/]);
  await page.getByRole("combobox").fill("123");
  await expect(page.getByRole("option", { selected: true })).toContainText("model-123");
  await page.keyboard.press("Enter");
  await expect(parley.button("Model: model-123")).toBeVisible();
});

test("after a failure, the model picked in the composer is offered for the retry", async ({ parley, page }) => {
  await parley.open();
  (await parley.begin("hi")).fail(404, "The model m1 does not exist");
  await parley.button("Model: m1").click();
  await page.getByRole("option", { name: "m2" }).click();
  await parley.button("Retry with m2").click();
  await expect(page.locator("[data-facts]")).toHaveText(/^m2/);
  await expect(parley.composer).toBeFocused();
});
