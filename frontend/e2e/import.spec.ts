import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { audit } from "./audit";
import { expect, test } from "./parley";

function keep(parley, name, content) {
  const path = join(parley.home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

const said = (text) => [
  { role: "user", content: text },
  { role: "assistant", content: `About ${text}` },
];

function hermes(parley, title, folder) {
  const cwd = folder && join(realpathSync(parley.home), folder);
  if (cwd) mkdirSync(cwd, { recursive: true });
  return keep(parley, `.hermes/sessions/session_${title}.json`, { model_config: { cwd }, messages: said(title) });
}

const chats = (count) =>
  Array.from({ length: count }, (_, n) => ({
    uuid: `chat-${n}`,
    name: `Chat ${n}`,
    created_at: new Date(1.7e12 - n * 1000).toISOString(),
    chat_messages: [
      { sender: "human", text: "A name?" },
      { sender: "assistant", text: "Biscuit." },
    ],
  }));

async function openImport(parley) {
  await parley.button("Other actions").click();
  await parley.page.getByRole("menuitem", { name: "Import conversations…" }).click();
  return parley.page.getByRole("dialog");
}

async function choose(parley, path) {
  const chooser = parley.page.waitForEvent("filechooser");
  await parley.button("Choose an export…").click();
  await (await chooser).setFiles(path);
}

test("on the first day a person previews, picks, imports and reads, with no model", async ({ parley, page }) => {
  hermes(parley, "alpha", "shop");
  hermes(parley, "beta", "shop");
  const leaving = hermes(parley, "gamma");
  keep(parley, ".cline/data/sessions/a/a.messages.json", { messages: said("<b>delta</b>") });
  keep(parley, ".gemini/antigravity/conversations/old.pb", "encrypted");
  await parley.open({ connected: false });
  await parley.button("Import conversations…").click();
  const dialog = page.getByRole("dialog");
  const findings = dialog.locator("[data-finding]");
  await expect(findings).toHaveCount(5);
  await expect(dialog.locator("[data-import-group]")).toHaveCount(2);

  await dialog.getByLabel("Filter by agent").selectOption("cline");
  await expect(findings).toHaveText([/<b>delta<\/b>Cline · 2 messages/]);
  await expect(parley.button("Import 1 conversation")).toBeEnabled();
  await dialog.getByLabel("Filter by agent").selectOption("");
  await dialog.getByRole("checkbox", { name: "shop" }).click();
  await dialog.getByRole("checkbox", { name: "alpha" }).click();
  await expect(dialog.getByRole("checkbox", { name: "shop" })).toHaveJSProperty("indeterminate", true);
  await audit(dialog);
  rmSync(leaving);
  await parley.button("Import 3 conversations").click();

  await expect(dialog.getByRole("status")).toHaveText("Import finished. 1 could not be imported.");
  await dialog.getByRole("radio", { name: "Missing 1" }).click();
  await expect(findings).toHaveText([/gamma.*removed/]);
  await dialog.getByRole("radio", { name: "Failed 1" }).click();
  await expect(findings).toHaveText([/encrypted/]);
  await audit(dialog);
  await dialog.getByRole("radio", { name: "Imported 2" }).click();
  await dialog.getByRole("button", { name: /alpha/ }).click();
  await expect(parley.replies).toHaveText(["About alpha"]);
  await expect(page.locator("[data-agent-name]")).toHaveText("Hermes");
  await expect(page.locator("[data-imported]")).toContainText("connect a model");

  await openImport(parley);
  await expect(dialog.locator('[data-finding="there"]')).toHaveCount(2);
  hermes(parley, "epsilon");
  await parley.button("Scan again").click();
  await expect(parley.button("Import 2 conversations")).toBeEnabled();
  await page.keyboard.press("Escape");

  await page.locator("[data-section]").hover();
  await parley.button("Actions for shop").click();
  await page.getByRole("menuitem", { name: "Import conversations…" }).click();
  await expect(parley.button("Import 1 conversation")).toBeEnabled();
  await expect(dialog.getByRole("checkbox", { name: "beta" })).toBeChecked();
});

test("an export is imported, and goes on with the agent that is picked", async ({ parley, page }) => {
  await parley.open();
  await parley.run("agent", "add", "Namer", "--instructions", "Name cats.");
  const dialog = await openImport(parley);
  await expect(dialog).toContainText("No conversations of other agents were found");
  await choose(parley, keep(parley, "manifest.json", { data_files: [] }));
  await expect(dialog.getByRole("alert")).toContainText("list of downloads");
  await choose(parley, keep(parley, "conversations.json", chats(1)));
  await parley.button("Import 1 conversation").click();
  await dialog.getByRole("button", { name: /Chat 0/ }).click();
  await expect(page.locator("[data-agent-name]")).toHaveText("Claude.ai");

  await page.getByRole("button", { name: /^Agent: / }).click();
  await page.getByRole("menuitemradio", { name: /Namer/ }).click();
  await expect(page.locator("[data-imported]")).toContainText("go on with Namer");
  const exchange = await parley.say("Another?");
  expect(JSON.stringify(exchange.body)).toMatch(/Name cats\..*Biscuit\..*Another\?/);
  await expect(page.locator("[data-agent-name]")).toHaveText("Namer");
  await expect(page.locator("[data-imported]")).toHaveCount(0);
});

test("a long import is previewed a screen at a time, outlives its dialog, and can be cancelled", async ({
  parley,
  page,
}) => {
  await parley.open();
  const dialog = await openImport(parley);
  await choose(parley, keep(parley, "conversations.json", chats(30_000)));
  await expect(parley.button("Import 30,000 conversations")).toBeEnabled();
  expect(await dialog.locator("[data-finding]").count()).toBeLessThan(60);
  await parley.button("Import 30,000 conversations").click();
  await expect(parley.rows.first()).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  await openImport(parley);
  await expect(dialog.getByRole("progressbar")).toBeVisible();
  await parley.button("Cancel import").click();
  await expect(dialog.getByRole("status")).toContainText("Import cancelled");
});

test("a sub-agent shows as a finished delegation", async ({ parley, page }) => {
  const storage = "data/opencode/storage";
  const state = {
    status: "completed",
    input: { prompt: "Count the files" },
    output: "Nine",
    metadata: { sessionId: "b" },
  };
  keep(parley, `${storage}/session/p/a.json`, { id: "a", title: "Lead" });
  keep(parley, `${storage}/session/p/b.json`, { id: "b", title: "Counting", parentID: "a" });
  for (const [session, id, role, part] of [
    ["a", "m1", "user", { type: "text", text: "How many?" }],
    ["a", "m2", "assistant", { type: "tool", tool: "task", callID: "1", state }],
    ["b", "m3", "assistant", { type: "text", text: "I counted nine." }],
  ]) {
    keep(parley, `${storage}/message/${session}/${id}.json`, { id, role });
    keep(parley, `${storage}/part/${id}/1.json`, part);
  }
  await parley.open({ connected: false });
  await parley.run("import");
  await parley.rows.filter({ hasText: "Lead" }).click();
  const card = page.locator('[data-kind="delegation"]');
  await expect(card).toContainText(/OpenCode.*done.*Count the files.*Nine/);
  await card.getByRole("button", { name: /Go to/ }).click();
  await expect(parley.replies).toHaveText(["I counted nine."]);
});
