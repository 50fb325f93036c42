import { readFileSync } from "node:fs";
import { expect, test } from "./parley";

const key = "sk-ant-api03-Zq8xT2mK9vLp4RwN7bYc";
const picture = readFileSync(new URL("../../build/icon/icon-256.png", import.meta.url));

test("a conversation is previewed, opened to a stranger with no script, and closed", async ({
  parley,
  page,
  model,
}) => {
  await parley.open();
  const chooser = page.waitForEvent("filechooser");
  await parley.button("Attach files").click();
  await (await chooser).setFiles({ name: "icon.png", mimeType: "image/png", buffer: picture });
  const exchange = await parley.begin(`My key is ${key}`);
  exchange.reasoning("Pondering");
  exchange.finish(`**Done** ![](${model.url}/canary.png) <img src=x onerror="document.title='hit'">`);
  await expect(parley.turns.last()).toHaveAttribute("data-status", "completed");

  await parley.button("Share conversation").click();
  const preview = page.frameLocator("iframe").locator("main");
  const tick = (name) => page.getByRole("checkbox", { name });
  await expect(preview).toContainText("My key is ••••••");
  await expect(preview).not.toContainText("Pondering");
  await preview.getByRole("link").click();
  await expect(page.getByRole("dialog")).toContainText("only on the computer that runs Parley");
  await expect(tick("Public")).not.toBeChecked();
  await tick("Add reasoning").click();
  await expect(preview).toContainText("Pondering");
  await parley.button("Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(link);

  const stranger = (await parley.stranger({ javaScriptEnabled: false, viewport: { width: 390, height: 800 } })).page;
  await stranger.goto(link);
  await expect(stranger).toHaveURL(/\/sign-in\?next=/);
  await tick("Public").click();
  await expect(tick("Public")).toBeChecked();
  await stranger.goto(link);
  await expect(stranger.locator("strong")).toHaveText("Done");
  await expect(stranger.getByRole("img")).toHaveJSProperty("naturalWidth", 256);
  await expect(stranger.locator("html")).toHaveJSProperty("scrollWidth", 390);
  expect(await stranger.content()).not.toContain(key);
  expect(model.paths).not.toContain("/canary.png");

  const attachment = new URL(await stranger.getByRole("img").getAttribute("src"), link).href;
  await tick("Public").click();
  await expect(tick("Public")).not.toBeChecked();
  for (const address of [link, attachment]) {
    await stranger.goto(address);
    await expect(stranger).toHaveURL(/\/sign-in/);
  }

  // The preview's stricter policy stays in its frame.
  expect(await page.evaluate(async () => (await fetch("/")).ok)).toBe(true);
  const download = page.waitForEvent("download");
  await parley.button("Save as HTML").click();
  expect((await download).suggestedFilename()).toMatch(/\.html$/);
  expect((await download).suggestedFilename()).not.toContain("api03");
  const saved = readFileSync(await (await download).path(), "utf8");
  expect(saved).toContain('src="data:image/png;base64,');
  expect(saved).not.toContain(key);
});

test("a file picked offline goes on return, and the box gives it as readers get it", async ({
  parley,
  page,
  context,
}) => {
  await parley.open();
  await parley.say("hi");
  await context.setOffline(true);
  await expect(page.getByText("You are offline. Replies go on")).toBeVisible();
  await parley.replies.last().hover();
  await parley.button("Regenerate").last().click();
  await expect(page.getByText("The connection to Parley was lost")).toBeVisible();
  const chooser = page.waitForEvent("filechooser");
  await parley.button("Attach files").click();
  await (await chooser).setFiles({ name: "keys.txt", mimeType: "text/plain", buffer: Buffer.from(`use ${key}`) });
  await context.setOffline(false);
  await expect(page.getByText("keys.txt")).toBeVisible();
  await expect(page.getByText("The connection to Parley was lost")).toBeHidden();
  const row = (cell) => `|${` ${cell} |`.repeat(8)}\n`;
  await parley.say("read", row("Measurement") + row("---") + row("1234567.89"));

  await parley.button("Share conversation").click();
  const preview = page.frameLocator("iframe").locator("main");
  await expect(preview).toContainText("keys.txt");
  await expect(preview.getByRole("link")).toHaveCount(0);
  const download = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "keys.txt" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("use ••••••");

  await page.emulateMedia({ media: "print" });
  await expect(preview.locator("td").first()).toHaveCSS("overflow-wrap", "normal");
});

test("while nothing is served, the box leads to the settings, where a busy port can be changed", async ({
  parley,
  page,
}) => {
  await page.routeWebSocket("**/rpc", (socket) => {
    socket.connectToServer().onMessage((said) => socket.send(`${said}`.replace('"reach":"loopback"', '"reach":"off"')));
  });
  await parley.open();
  await parley.say("hi");
  await parley.button("Share conversation").click();
  await parley.button("Serving settings…").click();
  await expect(page.getByRole("dialog", { name: "Settings" })).toBeVisible();
});
