import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedAgent } from "./coder";
import { expect, test } from "./parley";

test("a pasted key is checked on the spot, and never comes back to the page", async ({ parley, page, model }) => {
  const received = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(payload)));
  model.key = "sk-ant-the-right-key";
  await parley.open({ connected: false });
  await parley.composer.fill("typed before connecting");
  await expect(parley.button("Send")).toBeDisabled();

  await page.getByLabel("API key").fill("sk-ant-wrong");
  await expect(page.getByLabel("Service")).toHaveValue("anthropic");
  await page.getByLabel("Service").selectOption("Another service");
  await page.getByLabel("Address").fill(`${model.url}/v1/`);
  await expect(page.getByText(`Requests go to ${model.url}/v1/chat/completions`)).toBeVisible();
  await page.getByLabel("Name").fill("work");
  await parley.button("Connect").click();
  await expect(page.getByRole("alert")).toContainText("work rejected the key");
  expect(await parley.json("provider", "list")).toEqual([]);

  await page.getByLabel("API key").fill(model.key);
  await parley.button("Connect").click();
  await parley.button("Send").click();
  await expect(parley.replies).toHaveText("Echo: typed before connecting");
  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "Providers" }).click();
  await expect(page.getByRole("listitem")).toContainText("2 models");
  expect(received.join()).not.toContain(model.key);
});

test("without Ollama the first screen says how to install it, and finds a server later", async ({
  parley,
  page,
  model,
}) => {
  parley.env.PARLEY_LOCAL_SERVERS = `lmstudio=${model.url}`;
  model.models = [];
  await parley.open({ connected: false });
  await expect(parley.button("Get Ollama")).toBeVisible();
  await parley.button("Look again").click();
  await expect(page.getByText("No new local server")).toBeVisible();

  model.models = ["m1"];
  await parley.button("Look again").click();
  await expect(page.getByRole("heading", { name: "Assistant" })).toBeVisible();
});

test("with Ollama installed, one click pulls a model with progress", async ({ parley, page, model }) => {
  writeFileSync(join(parley.home, "bin", "ollama"), "#!/bin/sh\n", { mode: 0o755 });
  parley.env.PARLEY_LOCAL_SERVERS = `ollama=${model.url}`;
  model.models = [];
  const json = (value) => (response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value()));
  model.routes["/api/version"] = json(() => ({ version: "1" }));
  model.routes["/api/tags"] = json(() => ({ models: model.models.map((name) => ({ name, model: name })) }));
  const pulling = new Promise((resolve) => {
    model.routes["/api/pull"] = (response, body) => resolve({ response, name: JSON.parse(body).model });
  });
  await parley.open({ connected: false });
  await page.getByRole("button", { name: /^Download/ }).click();

  const { response, name } = await pulling;
  response.write(`${JSON.stringify({ status: "pulling", digest: "a", total: 2e9, completed: 5e8 })}\n`);
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "25");
  await expect(page.getByText("500 MB / 2 GB")).toBeVisible();
  model.models = [name];
  response.end('{"status":"success"}\n');
  await expect(page.getByRole("heading", { name: "Assistant" })).toBeVisible();
  expect((await parley.say("hi")).body.model).toBe(name);
});

test("a rejected key is replaced from the failed turn, and a provider is removed only after a yes", async ({
  parley,
  page,
  model,
}) => {
  await parley.open();
  model.key = "the-new-key";
  await parley.composer.fill("hi");
  await parley.composer.press("Enter");
  await parley.button("Open settings").click();
  await parley.button("Edit", page.getByRole("dialog")).click();
  await page.getByLabel("API key").fill(model.key);
  await parley.button("Save").click();
  await parley.button("Check it and list its models again").click();
  await expect(page.getByText("Working")).toBeVisible();
  await page.keyboard.press("Escape");
  await parley.button("Retry").click();
  await expect(parley.replies).toHaveText("Echo: hi");

  await page.keyboard.press("Control+,");
  await page.getByRole("tab", { name: "Providers" }).click();
  await parley.button("Remove").click();
  expect(await parley.json("provider", "list")).toHaveLength(1);
  await parley.button("Yes, remove it").click();
  await expect(page.getByText("No provider is connected")).toBeVisible();
});

test("with no model, a coding agent is added from the first screen, and answers", async ({ parley, page }) => {
  await parley.open({ connected: false });
  await parley.button("Add a coding agent…").click();
  await page.getByLabel("Name", { exact: true }).fill("Coder");
  await page.getByRole("dialog").locator("textarea").fill(scriptedAgent);
  await parley.button("Save").click();
  await expect(page.getByRole("heading", { name: "Coder" })).toBeVisible();
  await parley.composer.fill("say Ready.");
  await parley.composer.press("Enter");
  await expect(parley.replies).toHaveText("Ready.");
});
