import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./audit";
import { lend, scriptedAgent, withCoder } from "./coder";
import { expect, test } from "./parley";

const cardOf = (page) => page.locator("[data-card-waiting]");

test("a turn shows its plan, asks with the diff, and folds when it is done", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await expect(parley.button("Mode: Default")).toBeVisible();
  await shop.send(
    "think Hm. ;; plan Read|Edit|Test ;; edit src/price.go const price = 2 ;; run false ;; usage ;; say Done.",
    "waiting",
  );
  await expect(page.getByText("Waiting for you…")).toBeVisible();
  await expect(page.getByText("Plan · 1 of 3")).toBeVisible();
  await expect(cardOf(page).locator("[data-diff]")).toContainText("const price = 2");
  await expect(cardOf(page).locator(".md-keyword").first()).toBeVisible();
  await audit(cardOf(page));
  await parley.button("Allow").click();

  await expect(cardOf(page)).toContainText(shop.folder);
  await parley.button("Allow").click();
  await expect(parley.turns).toHaveAttribute("data-status", "completed");
  await expect(page.locator('[data-kind="tool"]')).toHaveCount(0);
  await expect(parley.turns).toContainText("25% of context");
  await expect(parley.turns).toContainText("$0.01");
  await page.getByRole("button", { name: /^Coder · Worked for/ }).click();
  await expect(page.locator('[data-kind="tool"]').last()).toContainText("exit 1");
  await audit(parley.turns);
});

test("Always covers the prefix that the user picks", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await shop.send("run go test ./a ;; run go test ./b", "waiting");
  await cardOf(page).getByRole("radio", { name: "$ go test …" }).check();
  await parley.button("Always in this conversation").click();
  await expect(parley.turns).toHaveAttribute("data-status", "completed");
});

test("settings above the composer reach the agent, and are remembered", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await parley.run("agent", "profile", "Coder", "work", "--env", "ACCOUNT=w");
  await shop.choose("Profile", "work");
  await shop.choose("Model", "Large");
  await shop.choose("Thinking depth", "High");
  await shop.choose("Mode", "Auto");
  await shop.choose("Tools in this conversation", "Current time");
  await page.keyboard.press("Escape");
  await shop.send("env ACCOUNT ;; settings");
  await expect(parley.replies).toHaveText("wmodel=large depth=high mode=auto servers=parley");
  await parley.button("New conversation in shop").click();
  await expect(parley.button("Mode: Auto")).toBeVisible();
});

test("@ finds a file, and / has the agent's commands", async ({ parley, page }) => {
  await withCoder(parley);
  await expect(parley.button("Mode: Default")).toBeVisible();
  await parley.composer.pressSequentially("/rev");
  await page.getByRole("option", { name: /review/ }).click();
  await parley.composer.pressSequentially("@sprc");
  await expect(page.getByRole("option", { name: /price\.go/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(parley.composer).toHaveValue("/review @src/price.go ");
});

test("a form says what is wrong, and sends what is right", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await shop.send("form", "waiting");
  await page.getByLabel("Name *").fill("Parley");
  await cardOf(page).getByLabel("Age").fill("-1");
  await parley.button("Submit").click();
  await expect(cardOf(page).getByRole("alert")).toContainText("Age");
  await audit(cardOf(page));
  await cardOf(page).getByLabel("Age").fill("3");
  await page.getByLabel("blue").check();
  await parley.button("Submit").click();
  await expect(parley.replies).toContainText('"colour":"blue"');
});

test("the goal bar edits, pauses, resumes and clears", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  await shop.send("/goal ship it");
  const bar = page.getByRole("region", { name: "Goal" });
  await expect(parley.turns.getByRole("img", { name: "Goal" })).toBeVisible();
  await expect(bar).toContainText(/Goal active.*ship it.*tokens/);
  await parley.button("Pause the goal").click();
  await parley.button("Resume the goal").click();
  await expect(parley.replies.last()).toHaveText("Working on ship it.");
  await parley.button("Edit the goal").click();
  await bar.getByRole("textbox").fill("test it");
  await page.keyboard.press("Enter");
  await expect(parley.replies.last()).toHaveText("Working on test it.");
  await audit(bar);
  await parley.button("Clear the goal").click();
  await expect(bar).toBeHidden();
});

test("a dead agent shows its last words, and another takes over", async ({ parley }) => {
  const shop = await withCoder(parley);
  await shop.send("say plums ;; die out of memory", "failed");
  await expect(parley.turns.getByRole("alert")).toContainText("out of memory");
  await shop.send("say Working. ;; wait", "running");
  await parley.button("Stop").click();
  await parley.button("Continue").click();
  await expect(parley.replies.last()).toContainText("You said: ");

  await shop.choose("Agent", "Assistant");
  const { body } = await parley.say("go on");
  expect(JSON.stringify(body.messages)).toContain("plums");
  await expect(parley.turns.first()).toContainText("Coder");
});

test("an agent that needs a sign-in offers its own method", async ({ parley }) => {
  await withCoder(parley, "--env", `ACPTEST_SIGN_IN=${parley.home}/token`);
  await parley.page.getByRole("alert").getByRole("button").first().click();
  await expect(parley.button("Mode: Default")).toBeVisible();
});

test("the first run offers an agent that is there, and installs its adapter in one click", async ({ parley, page }) => {
  delete parley.env.PARLEY_FIND_AGENTS;
  lend(parley, "mkdir", "ln");
  const program = (name, text) =>
    writeFileSync(join(parley.home, "bin", name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  parley.env.SHELL = "/bin/false";
  program("claude", "exit 1");
  program("npm", `mkdir -p node_modules/.bin && ln -s '${scriptedAgent}' node_modules/.bin/claude-agent-acp`);
  await parley.open({ connected: false });
  await parley.button("Use Claude").click();
  await expect(parley.button("Agent: Claude")).toBeVisible();
  await parley.composer.fill("say Ready.");
  await page.keyboard.press("Enter");
  await expect(parley.replies).toHaveText("Ready.");

  symlinkSync(scriptedAgent, join(parley.home, "bin", "opencode"));
  await parley.restart();
  await parley.button("New conversation").first().click();
  await expect(page.getByRole("radio", { name: /^OpenCode/ })).toBeVisible();
});

test("the line below the bar says whether the agent asks", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  const reach = page.locator("[data-reach]");
  await expect(reach).toContainText("asks first for whatever");
  await shop.send("run ls", "waiting");
  await parley.button("Always in this conversation").click();
  await expect(reach.locator(".text-warning")).toContainText("no longer asks");
  await shop.choose("Mode", "Auto");
  await expect(reach.locator(".text-warning")).toContainText("without asking");
});

test("a narrow window shows the objective, and the whole line that Always covers", async ({ parley, page }) => {
  const shop = await withCoder(parley);
  const line = "go test ./internal/workspace/checkpoint -run TestOnlyThisOne -count 1";
  await shop.send(`goal Make every test pass ;; run ${line}`, "waiting");
  await page.setViewportSize({ width: 390, height: 760 });
  await expect(cardOf(page).getByText(`$ ${line}`)).toBeInViewport({ ratio: 1 });
  const objective = page.getByRole("region", { name: "Goal" }).getByText("Make every test pass");
  expect((await objective.boundingBox()).width).toBeGreaterThan(200);
  await audit(cardOf(page));
});
