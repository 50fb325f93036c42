import { expect, test } from "./parley";

test("thinking is one line that opens while it is being written", async ({ parley, page }) => {
  await parley.open();
  const exchange = await parley.begin("hi");
  exchange.reasoning("First thought.");
  await parley.button("Thinking").click();
  exchange.reasoning("\n\nSecond thought.");
  const reasoning = page.locator('[data-kind="reasoning"]');
  await expect(reasoning).toContainText("First thought.Second thought.");
  exchange.finish("Answer");
  await parley.button("Hide thinking").click();
  await expect(reasoning).toHaveText("Show thinking");
  await expect(parley.replies).toHaveText("Answer");
});

test("Stop is red, and keeps what was written", async ({ parley, page }) => {
  await parley.open();
  (await parley.begin("hi")).text("So far");
  await expect(parley.replies).toHaveText("So far");
  await expect(parley.button("Regenerate")).toHaveCount(0);
  await expect(parley.button("Edit")).toHaveCount(0);
  await expect(parley.button("Stop")).toHaveCSS("background-color", "rgb(210, 47, 57)");
  await parley.button("Stop").click();
  await expect(parley.turns).toHaveAttribute("data-status", "stopped");
  await page.reload();
  await parley.rows.click();
  await expect(parley.replies).toHaveText("So far");
});

test("every message copies its source, and a reply shows what it took", async ({ parley, page }) => {
  await parley.open();
  await parley.say("my *words*", "**提醒：**備份");
  await parley.say("later");
  const first = parley.turns.first();
  await expect(first.getByRole("button")).toHaveCount(3);
  for (const [at, source] of ["my *words*", "**提醒：**備份"].entries()) {
    const copy = first.getByRole("button").nth(at);
    await copy.click();
    await expect(copy).toHaveAccessibleName("Copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(source);
    await expect(page.locator("[data-tooltip]")).toHaveText("Copied");
  }
  await expect(first.locator("[data-facts]")).toHaveText(/^m1 · \d+:\d\d\s[AP]M · [\d.]+s · 1,234 tokens · \$0\.0042$/);
});

test("a message's buttons show on hover and on focus", async ({ parley }) => {
  await parley.open();
  await parley.say("hi");
  const buttons = parley.turns.locator(".revealed").first();
  await expect(buttons).toHaveCSS("opacity", "0");
  await parley.button("Edit").focus();
  await expect(buttons).toHaveCSS("opacity", "1");
  await parley.composer.focus();
  await parley.messages.hover();
  await expect(buttons).toHaveCSS("opacity", "1");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 760 } });
  test("the buttons always show, and nothing is wider than the screen", async ({ parley, page }) => {
    await parley.open();
    await parley.say(
      "x".repeat(40),
      `| ${"wide | ".repeat(20)}\n|${"-|".repeat(20)}\n\n\`\`\`\n${"y".repeat(200)}\n\`\`\``,
    );
    await expect(parley.turns.locator(".revealed").first()).toHaveCSS("opacity", "1");
    expect(await parley.timeline.evaluate((view) => view.scrollWidth)).toBeLessThanOrEqual(390);
    await expect(parley.button("Send")).toBeInViewport({ ratio: 1 });
    await parley.button("Show the sidebar").tap();
    // This Escape is an input method's.
    await page.locator("[data-filter]").dispatchEvent("keydown", { key: "Escape", keyCode: 229 });
    await parley.button("New conversation", page.getByRole("navigation")).tap();
    await expect(page.getByRole("navigation")).toBeHidden();
  });
});

test("Regenerate uses the old reply's model and the composer's depth, or another model", async ({ parley, page }) => {
  await parley.open();
  await parley.say("hi", "first");
  await expect(parley.button("Regenerate")).toHaveCount(2);
  await parley.button("Model: m1").click();
  await page.getByRole("option", { name: "m2" }).click();
  await page.getByRole("radio", { name: "Deep" }).check();

  await parley.button("Regenerate").first().click();
  await expect(page.getByText("2/2")).toBeVisible();
  await expect(page.locator("[data-facts]")).toHaveText(/^m1 · Deep/);
  await parley.button("Regenerate with another model").click();
  await page.getByRole("option", { name: "m2" }).click();
  await expect(page.getByText("3/3")).toBeVisible();
  await expect(page.locator("[data-facts]")).toHaveText(/^m2/);
  await expect(parley.messages).toHaveText(["hi"]);
});

test("Edit adds a version, and earlier versions stay reachable", async ({ parley, page }) => {
  await parley.open();
  await parley.say("original");
  await parley.composer.fill("a draft");
  await parley.button("Edit").click();
  await expect(parley.composer).toHaveValue("original");
  await page.keyboard.press("Escape");
  await expect(parley.composer).toHaveValue("a draft");

  await parley.button("Edit").click();
  await parley.say("edited");
  await expect(parley.messages).toHaveText(["edited"]);
  await expect(parley.composer).toHaveValue("a draft");

  await parley.button("Previous version").click();
  await expect(parley.replies).toHaveText(["Echo: original"]);
  expect((await parley.say("next")).body.messages[1].content).toBe("original");
  await parley.button("Next version").click();
  await expect(parley.messages).toHaveText(["edited", "next"]);
  await expect(page.getByText("went on from another version")).toBeVisible();
  expect((await parley.say("last")).body.messages[1].content).toBe("original");
});

test("a rate limit is waited out in plain sight", async ({ parley, page, model }) => {
  await parley.open();
  const first = await parley.begin("hi");
  const second = model.next();
  first.fail(429, "slow down", { "retry-after": "1" });
  await expect(page.getByText(/mock is limiting requests\. Trying again.*\(2 of 4\)/)).toBeVisible();
  (await second).finish("There");
  await expect(parley.replies).toHaveText("There");
  await expect(page.getByText("limiting")).toBeHidden();
});

test("each failure has its own words and a Retry, and keeps the text", async ({ parley, page, model }) => {
  await parley.open();
  let exchange = await parley.begin("hi");
  for (const [fail, words] of [
    [(e) => e.fail(401, "Incorrect API key"), "rejected the key"],
    [(e) => e.fail(404, "The model m1 does not exist"), "has no model named m1"],
    [(e) => e.response.writeHead(404).end("<html>Not found</html>"), `no model service at ${model.url}/v1/chat`],
    [(e) => e.fail(400, "This model's maximum context length is 8 tokens"), "more than the model can read"],
    [(e) => [e.send({}, { reason: "content_filter" }), e.cut()], "declined to answer"],
    [(e) => [e.text("Half an"), e.cut()], "broke before the reply ended"],
  ]) {
    fail(exchange);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(parley.turns).toHaveAttribute("data-status", "failed");
    const again = model.next();
    await parley.button("Retry").click();
    exchange = await again;
  }
  exchange.finish("Whole");
  await expect(parley.replies).toHaveText("Whole");
  await parley.button("Previous version").click();
  await expect(parley.replies).toHaveText("Half an");
});

test("a summary leaves a notice, and the timeline stays whole", async ({ parley, page, model }) => {
  await parley.open();
  await parley.say("one");
  await parley.say("two");
  const full = await parley.begin("three");
  const summarising = model.next();
  full.fail(400, "This model's maximum context length is 8 tokens");
  await expect(page.getByText("Summarising older messages")).toBeVisible();
  (await summarising).finish("They counted.");
  await page.getByRole("button", { name: /summarised to fit/ }).click();
  await expect(page.locator('[data-kind="notice"]')).toContainText("They counted.");
  await expect(parley.replies).toHaveText(["Echo: one", "Echo: two", "Echo: three"]);
});

test("after a crash the reply is there, reads as interrupted, and can be retried", async ({ parley, page }) => {
  await parley.open();
  (await parley.begin("hi")).text("Before the crash");
  await expect.poll(() => parley.stored()).toContain("Before the crash");
  // Another commit, so that the one with the text is known to be whole.
  await parley.button("Star").click();
  await expect(parley.button("Remove star")).toBeVisible();
  await parley.kill();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await parley.composer.fill("typed meanwhile");
  await expect(parley.button("Stop")).toBeHidden();
  await expect(parley.button("Send")).toBeDisabled();

  await parley.start();
  await page.request.get(parley.link);
  await expect(page.getByText("Interrupted")).toBeVisible();
  await expect(parley.replies).toHaveText("Before the crash");
  await expect(parley.composer).toHaveValue("typed meanwhile");
  await parley.button("Retry").click();
  await expect(parley.replies).toHaveText("Echo: hi");
});
