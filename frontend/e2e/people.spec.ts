import { audit } from "./audit";
import { expect, test } from "./parley";
import { serveTools } from "./server";

const tab = (page, name) => page.getByRole("tab", { name, exact: true });

test("an administrator invites someone, shares an agent and grants its server", async ({ parley, page, model }) => {
  const server = serveTools(model);
  await parley.open();
  await parley.run("mcp", "add", "box", "--url", server.url);
  await parley.run("agent", "add", "Clerk", "--mcp", "box", "--instructions", "Hidden words.");
  await parley.run("credits", "price", "default", "--input", "0", "--output", "0");

  await parley.button("Settings").click();
  await tab(page, "People").click();
  await page.getByLabel("Name to sign in with").fill("Zed");
  await parley.button("Create the invitation").click();
  await expect(page.getByRole("textbox", { name: "Password link for Zed" })).toHaveValue(/^http.*#/);
  await audit(page.getByText("Granted on this machine"));
  await page.keyboard.press("Escape");

  const ann = await parley.invite("Ann");
  await parley.button("Agents").click();
  await parley.button("Clerk").click();
  await tab(page, "Permissions").click();
  await page.getByLabel("Share with…").selectOption("Ann");
  await audit(page.locator("[data-permission]"));
  await expect(ann.page.locator("[data-card]")).toHaveText([/^AssistantMine/, /^ClerkShared/]);
  await ann.page.getByRole("radio", { name: /^Clerk/ }).check();
  expect((await ann.say("hi")).body.tools).toBeUndefined();
  await expect(parley.rows).toHaveCount(0);

  await parley.button("Settings").click();
  await tab(page, "People").click();
  await page.getByRole("button", { name: /^Ann/ }).click();
  await page.getByLabel("MCP server box").click();
  await expect(page.getByLabel("MCP server box")).toBeChecked();
  await page.keyboard.press("Escape");
  expect(JSON.stringify((await ann.say("again")).body.tools)).toContain("box__");

  await ann.button("Agents").click();
  await ann.button("Clerk").click();
  await expect(ann.page.getByText("has shared this agent with you")).toBeVisible();
  await expect(ann.page.getByRole("tab")).toHaveCount(0);
  await page.locator("[data-permission]").getByRole("radio", { name: "Edit" }).click();
  await expect(ann.page.getByRole("textbox", { name: "Instructions" })).toHaveValue("Hidden words.");
  await parley.button("Remove Ann").click();
  await expect(ann.button("Clerk")).toBeHidden();
});

test("a member is offered nothing that is for administrators, and keeps a project", async ({ parley }) => {
  await parley.open();
  const ann = await parley.invite("Ann");
  const { page } = ann;
  await expect(page.locator("[data-seat]").getByRole("button")).toHaveText(["Assistant", "2"]);
  await expect(ann.button("Import conversations…")).toBeHidden();

  await ann.button("Settings").click();
  const pages = ["General", "Conversations", "Providers", "Saved prompts", "Archived", "Account", "Credits", "About"];
  await expect(page.getByRole("tab")).toHaveText(pages);
  for (const name of pages) await tab(page, name).click();
  await page.keyboard.press("Escape");

  await ann.button("Agents").click();
  for (const name of ["Models", "Tools", "Skills", "Permissions"]) await tab(page, name).click();
  await expect(ann.button("Add a coding agent")).toBeHidden();
  await ann.button("New project").click();
  await page.getByLabel("Add a member…").selectOption("owner");
  await expect(page.locator("[data-member]")).toHaveText("owner");
  await parley.button("Agents").click();
  await expect(parley.page.getByText("New project").first()).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
