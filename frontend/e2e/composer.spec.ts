import { expect, test } from "./parley";

test("the first message creates the conversation, and its answer streams in", async ({ parley, page }) => {
  await parley.open();
  await expect(parley.composer).toBeFocused();
  await expect(parley.button("Star")).toBeHidden();
  expect(await parley.json("list")).toEqual([]);

  const exchange = await parley.begin("Hello there");
  await expect(page.getByText("Waiting for m1…")).toBeVisible();
  exchange.text("General");
  await expect(parley.replies).toHaveText("General");
  exchange.finish(" greeting");
  await expect(parley.replies).toHaveText("General greeting");
  await expect(parley.rows).toHaveText("Hello there");
  await expect(parley.composer).toBeEmpty();
  await expect(parley.button("Star")).toBeVisible();
  await expect(parley.button("Archive")).toBeVisible();
});

test("Enter sends and Shift+Enter breaks the line, until they are swapped", async ({ parley, page }) => {
  await parley.open();
  for (const key of ["a", "Shift+Enter", "b", "Enter"]) await page.keyboard.press(key);
  await expect(parley.turns).toHaveAttribute("data-status", "completed");
  expect(await parley.messages.textContent()).toBe("a\nb");

  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "Conversations" }).click();
  await page.getByRole("radio", { name: "Shift+Enter" }).check();
  await page.keyboard.press("Escape");
  for (const key of ["c", "Enter", "d", "Shift+Enter"]) await parley.composer.press(key);
  await expect(parley.messages).toHaveCount(2);
  expect(await parley.messages.last().textContent()).toBe("c\nd");
});

test("the Enter that picks an input method's candidate sends nothing", async ({ parley, page }) => {
  await parley.open();
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "ㄋㄧˇ", selectionStart: 3, selectionEnd: 3 });
  await parley.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await input.send("Input.insertText", { text: "你" });
  // WebKit ends the composition before this one.
  await parley.composer.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(parley.composer).toHaveValue("你");
  await page.keyboard.type("!");
  await page.keyboard.press("Enter");
  await expect(parley.messages).toHaveText(["你!"]);

  const press = (key) => parley.composer.dispatchEvent("keydown", { key, keyCode: 229 });
  await press("ArrowUp");
  await page.keyboard.type("/");
  await expect(page.getByRole("listbox")).toBeVisible();
  for (const key of ["ArrowDown", "Enter", "Escape"]) await press(key);
  await expect(page.getByRole("option").first()).toHaveAttribute("aria-selected", "true");
  await expect(parley.composer).toHaveValue("/");
});

test("each conversation keeps its draft across a crash", async ({ parley }) => {
  await parley.open();
  await parley.say("first");
  await parley.composer.fill("草稿 for the first");
  await parley.button("New conversation").click();
  await expect(parley.composer).toBeEmpty();
  await parley.composer.fill("for a new one");
  await expect.poll(() => parley.stored()).toContain("for a new one");

  await parley.restart();
  await expect(parley.composer).toHaveValue("for a new one");
  await parley.rows.click();
  await expect(parley.composer).toHaveValue("草稿 for the first");
  await parley.composer.press("Enter");
  await expect(parley.messages).toHaveCount(2);

  await parley.restart();
  await parley.rows.click();
  await expect(parley.messages).toHaveCount(2);
  await expect(parley.composer).toBeEmpty();
});

test("the arrows recall earlier messages, and leave typed text alone", async ({ parley }) => {
  await parley.open();
  await parley.say("one");
  await parley.say("two\nlines");
  for (const [key, text] of [
    ["ArrowUp", "two\nlines"],
    ["ArrowUp", "one"],
    ["ArrowUp", "one"],
    ["ArrowDown", "two\nlines"],
    ["ArrowDown", ""],
    ["x", "x"],
    ["ArrowUp", "x"],
  ]) {
    await parley.composer.press(key);
    await expect(parley.composer).toHaveValue(text);
  }
});

test("a message that is not taken stays in the box", async ({ parley, page }) => {
  await parley.open();
  await parley.composer.fill("字".repeat(350_000));
  await parley.composer.press("Enter");
  await expect(page.getByRole("alert")).toContainText("at most 1 MB");
  expect((await parley.composer.inputValue()).length).toBe(350_000);
});

test("offline, only a remote model cannot be sent to", async ({ parley, page, model }) => {
  await parley.open();
  // The scripted server is also the proxy, so the remote address is never dialled.
  await parley.button("Settings").click();
  await page.getByRole("textbox", { name: "Proxy" }).fill(model.url);
  await parley.button("Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.keyboard.press("Escape");
  await parley.run("provider", "add", "far", "--kind", "compatible", "--url", "http://models.example");
  expect(model.paths).toContain("http://models.example/v1/models");

  const setOnline = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(navigator, "onLine", { value, configurable: true });
      dispatchEvent(new Event(value ? "online" : "offline"));
    }, value);
  await setOnline(false);
  await expect(page.getByText("You are offline. Replies go on")).toBeHidden();
  await parley.say("local works");
  expect(model.paths).toContain("/v1/chat/completions");

  await parley.button("Model: m1").click();
  await page.getByRole("option", { name: "m2 far" }).click();
  await parley.composer.fill("remote waits");
  await parley.composer.press("Enter");
  await expect(parley.button("Send")).toBeDisabled();
  await parley.button("Send").hover();
  await expect(page.locator("[data-tooltip]")).toContainText("offline");
  await expect(parley.composer).toHaveValue("remote waits");

  await setOnline(true);
  await parley.button("Send").click();
  await expect(parley.replies.last()).toHaveText("Echo: remote waits");
});

test("an edit that is left, or cut by a crash, becomes a draft", async ({ parley }) => {
  await parley.open();
  await parley.say("original");
  await parley.button("Edit").click();
  await parley.composer.fill("a long rewrite");
  await expect.poll(() => parley.stored()).toContain("a long rewrite");
  await parley.run("ask", "another commit, so that the draft's is known to be whole");
  await parley.restart();
  await parley.rows.filter({ hasText: "original" }).click();
  await expect(parley.composer).toHaveValue("a long rewrite");

  await parley.button("Edit").click();
  await parley.composer.fill("second try");
  await parley.button("New conversation").click();
  await parley.rows.filter({ hasText: "original" }).click();
  await expect(parley.composer).toHaveValue("second try\na long rewrite");
});

test("what is typed before the script has loaded stays, in a box that does not move", async ({ parley, page }) => {
  await parley.open();
  const script = new Promise((resolve) => page.route("**/assets/index-*.js", resolve));
  await page.reload({ waitUntil: "commit" });
  const early = page.locator("[data-outline] textarea");
  await expect(early).toBeAttached();
  // As the window marks its page.
  await page.evaluate(() => Object.assign(document.documentElement.dataset, { theme: "light", sidebar: "" }));
  await expect(early).toHaveCSS("resize", "none");
  await early.fill("Early");
  const place = await early.boundingBox();

  await (await script).continue();
  await expect(parley.composer).toBeFocused();
  await page.keyboard.type(" and late");
  await expect(parley.composer).toHaveValue("Early and late");
  expect(await parley.composer.boundingBox()).toEqual(place);
});
