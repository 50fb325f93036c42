import { readFileSync } from "node:fs";
import { audit } from "./audit";
import { expect, test } from "./parley";

const photo = { name: "photo.heic", mimeType: "", buffer: fixture("card.heic") };
const text = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const chipsOf = (page) => page.locator("main > .column [data-attachment]");
const said = (exchange) => JSON.stringify(exchange.body.messages.at(-1).content);

function fixture(name) {
  return readFileSync(new URL(`../../internal/attachment/picture/testdata/${name}`, import.meta.url));
}

async function choose(parley, ...files) {
  const chooser = parley.page.waitForEvent("filechooser");
  await parley.button("Attach files").click();
  await (await chooser).setFiles(files);
}

test("files become chips, show what the model gets, and go with the message", async ({ parley, page }) => {
  await parley.open();
  await parley.composer.fill("a draft");
  await choose(parley, photo, text("notes.txt", "<b>plain</b> words"), text("blank.txt", ""), text("<i>.txt", "x"));
  await expect(chipsOf(page).last()).toContainText("<i>.txt");
  await expect(page.getByRole("alert")).toHaveText(/^blank.txt is empty/);
  await parley.button("Remove <i>.txt").click();
  await expect(page.locator('[data-attachment="ready"]')).toHaveText([/^photo.heic/, /^notes.txt/]);
  await expect(chipsOf(page).locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(parley.composer).toHaveValue("a draft");
  await audit(chipsOf(page).first());

  await page.getByRole("button", { name: /^notes.txt/ }).click();
  const viewer = page.getByRole("dialog");
  await expect(viewer).toContainText("m1 gets exactly this.");
  const shown = await viewer.locator("pre").textContent();
  expect(shown).toContain("<b>plain</b> words");
  await audit(viewer);
  await page.keyboard.press("ArrowLeft");
  await expect(viewer).toContainText("m1 gets this picture");
  const download = page.waitForEvent("download");
  await viewer.getByRole("button", { name: /^Save the original/ }).click();
  expect(readFileSync(await (await download).path())).toEqual(photo.buffer);
  await page.keyboard.press("Escape");

  const { message } = await parley.say("What are these?", "Two files.");
  expect(message.map((part) => part.text ?? part.image_url.url.slice(0, 15))).toEqual([
    expect.stringContaining("photo.heic"),
    "data:image/jpeg",
    shown,
    "What are these?",
  ]);
  await expect(chipsOf(page)).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(parley.turns.getByRole("img", { name: "photo.heic" })).toBeVisible();

  await parley.messages.hover();
  await parley.button("Edit").click();
  await parley.button("Remove photo.heic").click();
  const edited = await parley.say("Only the notes", "One file.");
  expect(said(edited)).toContain("plain");
  expect(said(edited)).not.toContain("photo.heic");
});

test("a file is dropped anywhere, or pasted, and stays with its draft", async ({ parley, page }) => {
  await parley.open();
  const holding = (name) =>
    page.evaluateHandle((name) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["words"], name));
      return transfer;
    }, name);
  const dataTransfer = await holding("dropped.txt");
  await page.getByRole("navigation").dispatchEvent("dragenter", { dataTransfer });
  await expect(page.getByText("Drop to attach")).toBeVisible();
  await page.getByRole("navigation").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Drop to attach")).toBeHidden();
  await parley.composer.evaluate(
    (box, clipboardData) => box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    await holding("pasted.txt"),
  );
  await expect(page.locator('[data-attachment="ready"]')).toHaveText([/^dropped.txt/, /^pasted.txt/]);
  await parley.restart();
  await expect(chipsOf(page)).toHaveCount(2);
  await parley.button("Send").click();
  await expect(parley.rows).toHaveText(/^dropped.txt/);
});

test("sending waits for a file while typing goes on, and gives the text back if it fails", async ({
  parley,
  page,
  model,
}) => {
  await parley.open();
  const uploads = [];
  await page.route("**/files/attachments/*", (route) => uploads.push(route));
  for (const [name, content] of [
    ["bad.bin", "\0\u0001\0\0\u0002\0\0\0\u0003"],
    ["slow.txt", "at last"],
  ]) {
    await choose(parley, text(name, content));
    await expect(page.getByRole("progressbar", { name })).toBeVisible();
    await parley.composer.fill("Read it");
    await parley.composer.press("Enter");
    await expect(page.getByText("Sends once the files are read:")).toBeVisible();
    await parley.composer.fill("meanwhile");
    await expect.poll(() => uploads.length).toBe(1);
    expect(model.exchanges).toEqual([]);
    await uploads.pop().continue({ postData: content });
    await expect(page.getByText("Sends once the files are read:")).toBeHidden();
    if (name === "bad.bin") {
      await expect(page.getByRole("alert")).toHaveText(/^bad.bin is of a kind/);
      await expect(parley.composer).toHaveValue("Read it\nmeanwhile");
    }
  }
  await expect(parley.replies).toContainText("at last");
  await expect(parley.composer).toHaveValue("meanwhile");
});

test("a message that waits for its file is sent though the page is closed", async ({ parley, page, model }) => {
  await parley.open();
  const asked = model.next();
  const upload = new Promise((resolve) => page.route("**/files/attachments/*", resolve));
  await choose(parley, text("slow.txt", "at last"));
  const address = (await upload).request().url();
  await parley.composer.fill("Read it");
  await parley.composer.press("Enter");
  await parley.composer.fill("meanwhile");
  await expect.poll(() => parley.stored()).toContain("Read it\nmeanwhile");

  // The bytes come from another tab, and the one that sent the message is gone.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await page.close();
  await other.evaluate((url) => fetch(url, { method: "PUT", body: "at last" }), address);
  expect(said(await asked)).toContain("at last");
  await other.reload();
  await expect(other.locator("[data-composer]")).toHaveValue("meanwhile");
});

test("a long document, and a picture for a model without vision, are flagged before sending", async ({
  parley,
  page,
  model,
}) => {
  const data = [{ id: "m1", context_length: 8000, capabilities: { vision: false } }];
  model.routes["/v1/models"] = (response) => response.end(JSON.stringify({ data }));
  await parley.open();
  await choose(parley, photo, text("long.txt", "words ".repeat(9000)));
  await expect(chipsOf(page)).toHaveText([/Model has no vision$/, /Long: read in parts$/]);
  await expect(page.getByText("m1 has no vision")).toBeVisible();
  await page.getByRole("button", { name: /^long.txt/ }).click();
  await expect(page.getByRole("dialog")).toContainText("m1 gets the first 3 KB of 54 KB, and a tool");
  await page.keyboard.press("Escape");
  expect(said(await parley.say("Go", "Done."))).not.toContain("image_url");
  await expect(page.locator('[data-kind="notice"]')).toHaveText([/long.txt/, /no vision.*photo.heic/]);
});
