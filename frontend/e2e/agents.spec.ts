import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./parley";
import { serveTools } from "./server";

const cardsOf = (page) => page.locator("[data-card]");
const stored = async (parley, name) => (await parley.json("agent", "list")).find((agent) => agent.name === name);

test("the picker starts on the first card, and later on the last one used", async ({ parley, page }) => {
  await parley.open();
  const title = page.getByRole("heading", { level: 1 });
  await expect(cardsOf(page)).toHaveText([/^AssistantMine/, /^ResearcherMine/, /^EditorMine/]);
  await expect(parley.button("Web search")).toHaveAttribute("aria-pressed", "false");
  await page.getByRole("radio", { name: /^Researcher/ }).check();
  await expect(title).toHaveText("Researcher");
  await expect(parley.button("Web search")).toHaveAttribute("aria-pressed", "true");
  expect((await parley.say("hi")).body.messages[0].content).toContain("You research");
  await expect(page.getByText("Web search was left out of this turn. It needs a service")).toBeVisible();
  await parley.button("Open settings").click();
  await expect(page.getByLabel("Search service")).toBeVisible();
  await page.keyboard.press("Escape");

  await parley.button("New conversation").click();
  await expect(title).toHaveText("Researcher");
  await page.reload();
  await expect(title).toHaveText("Assistant");

  for (const name of ["Assistant", "Researcher", "Editor"]) await parley.run("agent", "remove", name);
  await expect(title).toContainText("There is no agent to chat with");
  await parley.composer.fill("nobody hears");
  await expect(parley.button("Send")).toBeDisabled();

  await parley.rows.click();
  await expect(page.locator("[data-agent-name]")).toHaveText("AI assistant");
  expect((await parley.say("still there?")).body.tools).toBeUndefined();
});

test("an agent is made, put in a project, given models, tools and a rule, and used", async ({
  parley,
  page,
  model,
}) => {
  const server = serveTools(model);
  await parley.open();
  await parley.button("Agents").click();
  await parley.button("New project").click();
  await expect(page.getByRole("heading", { name: "New project" })).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("Garden");
  await page.getByLabel("Instructions").fill("Mind the roses.");
  await page.getByLabel("Current project").click();
  await parley.button("New agent").click();

  await expect(page.getByRole("heading", { name: "New agent" })).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("Editor");
  await expect(page.getByRole("alert")).toContainText("The name Editor is taken");
  await page.getByLabel("Name", { exact: true }).fill("Gardener");
  await page.getByLabel("One-line description").fill("Knows plants");
  await page.getByLabel("Instructions").fill("Water daily.");
  await page.getByLabel("Reply style").fill("Gentle.");
  await page.getByRole("tab", { name: "Models" }).click();
  await page.getByLabel("Default model").selectOption("mock/m2");
  await page.getByLabel("Every connected model").uncheck();

  await page.getByRole("tab", { name: "Tools" }).click();
  await parley.button("Add an MCP server").click();
  await parley.button("Add an MCP server", page.getByRole("dialog")).click();
  await page.getByRole("radio", { name: "Paste JSON" }).check();
  await page.getByLabel("The mcpServers JSON").fill(JSON.stringify({ mcpServers: { box: { url: server.url } } }));
  await parley.button("Save").click();
  await expect(page.getByRole("dialog").getByText("Not started")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByLabel("box", { exact: true }).check();
  await expect(page.getByText("make box__make")).toBeVisible();
  await page.getByLabel("Rule for box__make").selectOption("Always allow");

  await parley.button("Chat with it").click();
  await expect(cardsOf(page).first()).toHaveText("GardenerGardenKnows plants");
  await expect(page.getByRole("button", { name: /^Model:/ })).toBeHidden();
  const exchange = await parley.begin("go");
  expect(exchange.body.model).toBe("m2");
  expect(exchange.body.messages[0].content).toMatch(/roses.*Water daily.*Gentle/s);
  exchange.call(["box__make"]);
  await expect(parley.replies).toHaveText("Echo: made");

  await parley.button("Agents").click();
  await page.getByRole("tab", { name: "Tools" }).click();
  await page.getByLabel("Rule for box__make").selectOption("Ask first");
  await expect.poll(async () => (await stored(parley, "Gardener")).rules).toEqual({});
});

test("agents are ordered, hidden, duplicated, exported, imported and deleted", async ({ parley, page }) => {
  await parley.open();
  await parley.button("Agents").click();
  const listed = page.locator("[data-agent]");
  await parley.button("Move later").click();
  await parley.button("Editor").click();
  await expect(listed).toHaveText(["Researcher", "Assistant", "Editor"]);
  await parley.button("Duplicate").click();
  await expect(page.getByRole("heading", { name: "Editor 2" })).toBeVisible();
  await page.getByLabel("Allow chat").uncheck();

  const [download] = await Promise.all([page.waitForEvent("download"), parley.button("Export").click()]);
  const file = await download.path();
  expect(readFileSync(file, "utf8")).toMatch(/name: Editor 2\n.*allow_chat: false/s);
  await parley.button("Delete").click();
  await expect(listed).toHaveCount(4);
  await parley.button("Yes, remove it").click();
  await expect(listed).toHaveCount(3);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), parley.button("Import an agent").click()]);
  await chooser.setFiles(file);
  await expect(listed.last()).toHaveText("Editor 2");

  await parley.button("New conversation").click();
  await expect(cardsOf(page)).toHaveText([/^Researcher/, /^Assistant/, /^Editor/]);
});

test("/ offers commands, prompts and skills, and $ skills", async ({ parley, page }) => {
  const folder = join(parley.home, "mine", "haiku");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "SKILL.md"), "---\nname: haiku\ndescription: Short poems\n---\nCount the syllables.");
  await parley.open();
  await page.keyboard.type("/sett");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Skills" }).click();
  await page.getByLabel("Another folder").fill("~/mine");
  await parley.button("Add the folder").click();
  await expect(page.getByText("Short poems")).toBeVisible();
  await page.getByRole("tab", { name: "Saved prompts" }).click();
  await parley.button("Add a prompt").click();
  await page.getByLabel("Name").fill("翻譯");
  await page.getByLabel("Text").fill("翻成英文：");
  await parley.button("Save").click();
  await expect(page.getByText("/翻譯")).toBeVisible();
  await page.keyboard.press("Escape");

  const options = page.getByRole("option");
  await expect(parley.composer).toBeEmpty();
  await parley.composer.pressSequentially("請/翻");
  await expect(options).toHaveText([/^翻譯/]);
  await page.keyboard.press("Enter");
  await parley.composer.pressSequentially("用$");
  await expect(options).toHaveText([/^haiku/]);
  await page.keyboard.press("Tab");
  await expect(parley.composer).toHaveValue("請翻成英文：用$haiku ");
  await parley.composer.pressSequentially("NT$300 a@b.c /nothing");
  await expect(options).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(parley.replies).toContainText("Count the syllables.");
  await expect(page.getByText("Skills put in: haiku")).toBeVisible();

  await parley.button("Agents").click();
  await page.getByRole("tab", { name: "Skills" }).click();
  await page.getByLabel("haiku").check();
  await expect.poll(async () => (await stored(parley, "Assistant")).skills).toEqual(["haiku"]);
});

test("a server that fails shows its state and its log", async ({ parley, page }) => {
  await parley.open();
  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "MCP servers" }).click();
  await parley.button("Add an MCP server").click();
  await page.getByLabel("Name").fill("broken");
  await page.getByLabel("Program").fill("/bin/sh");
  await page.getByLabel("Arguments").fill('-c\necho "no luck in $PLACE" >&2; exit 3');
  await page.getByLabel("Environment").fill("PLACE=x=y");
  await parley.button("Save").click();
  await parley.button("Start it afresh").click();
  await expect(page.getByText("Failed", { exact: true })).toBeVisible();
  await parley.button("Log").click();
  await expect(page.locator("pre")).toContainText("no luck in x=y");
});

test("a name that is refused does not take the other changes with it", async ({ parley, page }) => {
  await parley.open();
  await parley.button("Agents").click();
  await page.getByLabel("Name", { exact: true }).fill("Editor");
  await page.getByLabel("Instructions").fill("Kept all the same.");
  await expect(page.getByRole("alert")).toContainText("Editor");
  await expect.poll(async () => (await stored(parley, "Assistant")).instructions).toBe("Kept all the same.");
});
