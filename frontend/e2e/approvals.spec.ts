import { audit } from "./audit";
import { expect, test } from "./parley";
import { picture, serveMail, withMaker } from "./server";

const cardOf = (page) => page.locator("[data-card-waiting]");

test("a running tool shows its name, and unfolds to its arguments and result", async ({ parley, page }) => {
  const server = await withMaker(parley, "--allow", "box__make");
  const called = server.next();
  (await parley.begin("go")).call(["box__make", { what: "a <b>kite</b>" }]);
  await page.getByRole("button", { name: /^Using tool: make \(box\)/ }).click();
  await expect(page.getByRole("definition")).toHaveText("a <b>kite</b>");

  await parley.button("Stop").click();
  await expect(page.getByText("Stopping once the tool has finished")).toBeVisible();
  await expect(parley.button("End the running tools")).toBeVisible();
  (await called)([
    { type: "text", text: "one <i>kite</i>" },
    { type: "image", mimeType: "image/png", data: picture },
  ]);
  await expect(parley.turns).toHaveAttribute("data-status", "stopped");
  await expect(parley.replies).toHaveCount(1);
  await expect(page.locator('[data-kind="tool"] pre')).toHaveText("one <i>kite</i>");
  await expect(page.locator('[data-kind="tool"] img')).toHaveJSProperty("naturalWidth", 1);
});

test("an e-mail reads as an e-mail, and is sent only after a yes that no typing can give", async ({ parley, page }) => {
  const mail = await serveMail();
  await withMaker(parley, "--tool", "send_email");
  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "Tools" }).click();
  await page.getByLabel("Server", { exact: true }).fill("127.0.0.1");
  await page.getByLabel("Port").fill(mail.port);
  await page.getByLabel("Security").selectOption("plain");
  await page.getByLabel("From").fill("me@example.com");
  await parley.button("Save and try").last().click();
  await expect(page.getByText("Saved, and it works")).toBeVisible();
  await page.keyboard.press("Escape");

  const letter = { to: ["a@example.com"], bcc: ["b@example.com"], subject: "Lunch\u202e", body: "At noon?" };
  (await parley.begin("write")).call(["send_email", letter]);
  const card = cardOf(page);
  await expect(card).toContainText("Allow “Send e-mail”?");
  await expect(card).toContainText("Toa@example.comBccb@example.comSubjectLunch⟨U+202E⟩At noon?");
  await page.keyboard.type("yan ");
  await expect(parley.composer).toHaveValue("yan ");
  await card.getByText("At noon?").click();
  await page.keyboard.type("ya");
  expect(await parley.json("approvals")).toHaveLength(1);
  expect(mail.received).not.toContain("DATA");

  await parley.composer.focus();
  await page.keyboard.press("Control+j");
  await page.keyboard.press("y");
  await expect(parley.turns).toHaveAttribute("data-status", "completed");
  expect(mail.received).toContain("At noon?");
  await expect(parley.composer).toBeFocused();
});

test("Deny gives its reason, and Always lasts until it is revoked", async ({ parley, page }) => {
  const server = await withMaker(parley);
  const ask = async (text) => (await parley.begin(text)).call(["box__make"]);
  await ask("one");
  await page.getByLabel("Reason for denying").fill("too dear");
  await page.keyboard.press("Enter");
  await expect(parley.replies).toContainText("too dear");
  await expect(page.getByText("Denied: make (box)")).toBeVisible();

  await ask("two");
  await parley.button("Always in this conversation").click();
  await expect(parley.replies).toHaveCount(2);
  await expect(parley.turns.last()).toHaveAttribute("data-status", "completed");
  await ask("three");
  await expect(parley.replies).toHaveCount(3);
  await parley.button("Ask again before box__make").click();
  await expect(page.getByText("Always allowed here")).toBeHidden();
  await ask("four");
  await expect(cardOf(page)).toBeVisible();
  await parley.say("never mind");
  await expect(cardOf(page)).toBeHidden();
  await expect(page.getByText("Not run: make (box)")).toBeVisible();
  expect(server.calls).toHaveLength(2);
});

test("one inbox lists every waiting card, also after a crash", async ({ parley, page, model }) => {
  const server = await withMaker(parley);
  for (const what of ["kite", "boat"]) {
    model.next().then((exchange) => exchange.call(["box__make", { what }]));
    await parley.run("ask", "--detach", "--agent", "Maker", `make a ${what}`);
    await expect(parley.rows.first().getByRole("img", { name: "Waiting for your approval" })).toBeVisible();
    await expect(parley.rows.first()).toHaveText(`make a ${what}`);
  }
  await expect
    .poll(async () => (await parley.json("list")).map(({ status }) => status))
    .toEqual(["waiting", "waiting"]);
  await parley.restart();
  await parley.button("Inbox: 2 waiting").click();
  await expect(cardOf(page)).toHaveText([/kite/, /boat/]);
  await parley.button("Allow").first().dblclick();
  await expect(cardOf(page)).toHaveText([/boat/]);
  await parley.run("deny", (await parley.json("approvals"))[0].id);
  await expect(page.getByText("Nothing waits for you")).toBeVisible();
  await expect.poll(() => server.calls).toEqual([{ what: "kite" }]);
});

test("a reply that keeps calling an unknown tool says what the tools are", async ({ parley, page, model }) => {
  await withMaker(parley);
  model.answer = (exchange) => exchange.call(["BoxMake"]);
  (await parley.begin("go")).call(["BoxMake"]);
  await expect(page.locator('[data-kind="notice"]')).toContainText(
    /does not have: BoxMake.*BoxMake → box__make.*make \(box\): box__make/s,
  );
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in cards, menus and the editor, ${colorScheme}`, async ({ parley, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await withMaker(parley);
    await parley.composer.pressSequentially("/");
    await audit(page.getByRole("listbox"));
    (await parley.begin("go")).call(["box__make", { what: "kite", count: 2 }], ["nothing"]);
    await audit(cardOf(page));
    await parley.button("Agents").click();
    await parley.button("Maker").click();
    for (const name of ["Basics", "Models", "Tools", "Skills"]) {
      await page.getByRole("tab", { name }).click();
      await audit(page.getByRole("tabpanel"));
    }
  });
}

test("reading an earlier version leaves the waiting card alone", async ({ parley, page, model }) => {
  await withMaker(parley);
  await parley.say("go", "Not yet.");
  const again = model.next();
  await parley.replies.hover();
  await parley.button("Regenerate").last().click();
  (await again).call(["box__make", { what: "a kite" }]);
  await expect(cardOf(page)).toBeVisible();
  await parley.button("Previous version").click();
  await expect(parley.replies).toHaveText("Not yet.");
  await parley.button("Next version").click();
  await expect(cardOf(page)).toBeVisible();
  expect(await parley.json("approvals")).toHaveLength(1);
});
