import { expect, test } from "./parley";

/** Stands between the page and the runtime, to lose what a network would. */
async function network(page) {
  const net = { losing: "", down: false, sockets: [], late: [] };
  net.cut = () => {
    net.down = true;
    for (const socket of net.sockets.splice(0)) socket.close();
  };
  net.mend = () => {
    Object.assign(net, { down: false, losing: "" });
    return page.evaluate(() => dispatchEvent(new Event("online")));
  };
  await page.routeWebSocket("**/rpc", (socket) => {
    if (net.down) return socket.close();
    const server = socket.connectToServer();
    net.sockets.push(socket);
    // The runtime is not told of a cut, so what was held up can still reach it.
    socket.onClose(() => {});
    socket.onMessage((message) =>
      net.losing === "requests" ? net.late.push({ message, server }) : server.send(message),
    );
    server.onMessage((message) =>
      net.losing || !net.sockets.includes(socket) ? net.heard?.(message) : socket.send(message),
    );
  });
  return net;
}

test("offline, nothing is sent; back, the reply is whole and the draft is there", async ({ parley, page, context }) => {
  await parley.open();
  const exchange = await parley.begin("hi");
  exchange.text("One, ");
  await expect(parley.replies).toHaveText("One,");
  await context.setOffline(true);
  await expect(page.getByText("You are offline. Replies go on")).toBeVisible();
  exchange.text("two, ");
  await parley.composer.fill("typed meanwhile");
  await parley.composer.press("Enter");
  await expect(parley.button("Send")).toBeDisabled();
  await expect(parley.button("Send")).toHaveAttribute("data-tip", "You are offline, so messages cannot be sent");

  await context.setOffline(false);
  await expect(parley.replies).toHaveText("One, two,");
  exchange.finish("three");
  await expect(parley.replies).toHaveText("One, two, three");
  await expect(page).toHaveTitle("hi · Parley");
  await page.reload();
  await expect(parley.messages).toHaveText(["hi"]);
  await expect(parley.composer).toHaveValue("typed meanwhile");
  await page.goBack();
  await expect(parley.messages).toHaveCount(0);
});

test("a message whose answer is lost is in the timeline or in the box, never both", async ({ parley, page, model }) => {
  const net = await network(page);
  await page.clock.install();
  await parley.open();
  await parley.composer.fill("arrives");
  await expect.poll(() => parley.stored()).toContain("arrives");
  await page.evaluate(() => window.parleyFlush());

  net.losing = "answers";
  const exchange = model.next();
  await parley.composer.press("Enter");
  (await exchange).finish("Got it");
  // The connection only goes silent.
  net.down = true;
  await page.clock.fastForward(10_000);
  await page.clock.fastForward(10_000);
  await expect(page.getByText("Not yet confirmed as sent:")).toBeVisible();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await net.mend();
  await expect(parley.replies).toHaveText("Got it");
  await expect(parley.composer).toHaveValue("");

  await parley.composer.fill("held up");
  await page.evaluate(() => window.parleyFlush());
  net.losing = "requests";
  await parley.composer.press("Enter");
  const sent = () => net.late.find(({ message }) => message.includes("Conversations.Send"));
  await expect.poll(sent).toBeTruthy();
  net.cut();
  await net.mend();
  await expect(parley.composer).toHaveValue("held up");
  const { message, server } = sent();
  const answer = new Promise((resolve) => {
    net.heard = (heard) => JSON.parse(heard).id === JSON.parse(message).id && resolve(heard);
  });
  server.send(message);
  expect(await answer).toContain("called off");

  // Nor does reloading the page meanwhile lose it.
  net.losing = "requests";
  await parley.composer.press("Enter");
  await parley.composer.fill("and more");
  net.cut();
  await page.reload();
  await net.mend();
  await expect(parley.composer).toHaveValue("held up\nand more");
  await expect(parley.messages).toHaveText(["arrives"]);
  expect(model.exchanges).toHaveLength(1);
});

test("behind a plain proxy, uploads and copying work or say why not, until the sign-in is gone", async ({
  parley,
  page,
  context,
}) => {
  await parley.open();
  const attach = async (name) => {
    const chooser = page.waitForEvent("filechooser");
    await parley.button("Attach files").click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from("its words") });
  };
  await page.route("**/files/attachments/*", (route) => route.fulfill({ status: 413 }), { times: 1 });
  await attach("large.txt");
  await expect(page.getByText("The proxy in front of Parley refused")).toBeVisible();

  await page.route("**/files/attachments/*", (route) => route.abort(), { times: 2 });
  const failing = page.waitForEvent("requestfailed");
  await attach("late.txt");
  await failing;
  await page.evaluate(() => dispatchEvent(new Event("offline")));
  await expect(page.getByText("Reconnecting")).toBeHidden();
  const exchange = await parley.say("read", "Copy **me**");
  expect(JSON.stringify(exchange.message)).toContain("its words");

  await page.evaluate(() => {
    window.secureClipboard = navigator.clipboard;
    Object.defineProperty(navigator, "clipboard", { value: undefined });
  });
  await parley.button("Copy").last().click();
  await expect.poll(() => page.evaluate(() => window.secureClipboard.readText())).toBe("Copy **me**");

  await context.clearCookies();
  await page.evaluate(() => dispatchEvent(new Event("offline")));
  await expect(page).toHaveURL(/\/sign-in\?next=%2F%23\w+$/);
});

test("a reply that nobody looks at is notified, and a click opens it", async ({ parley, context }) => {
  await context.grantPermissions(["notifications"]);
  await parley.open();
  await parley.say("watched");
  const exchange = await parley.begin("left");
  await parley.button("New conversation").click();
  const starting = context.waitForEvent("serviceworker");
  exchange.finish("**All** done");
  const worker = await starting;
  const shown = () =>
    worker.evaluate(async () => (await self.registration.getNotifications()).map(({ title, body }) => [title, body]));
  await expect.poll(shown).toEqual([["watched", "The reply is ready.\nAll done"]]);

  await worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    const click = Object.assign(new Event("notificationclick"), {
      notification,
      waitUntil: (work) => work.catch(() => {}),
    });
    self.dispatchEvent(click);
  });
  await expect(parley.replies.last()).toHaveText("All done");
  await expect.poll(shown).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });

  test("Enter makes a line, nothing needs hover or zoom, and the box stays above the keyboard", async ({
    parley,
    page,
  }) => {
    await parley.open();
    await expect(parley.composer).not.toBeFocused();
    await parley.composer.tap();
    await page.keyboard.type("one\ntwo");
    await expect(parley.composer).toHaveValue("one\ntwo");
    await expect(parley.composer).toHaveCSS("font-size", "16px");
    await parley.button("Send").tap();
    await expect(parley.replies).toContainText("two");
    await expect(page.locator(".revealed").last()).toHaveCSS("opacity", "1");
    await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 390);

    await page.evaluate(() => {
      Object.defineProperty(visualViewport, "height", { value: 450 });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    const { y, height } = await parley.button("Send").boundingBox();
    expect(y + height).toBeLessThan(450);
  });
});
