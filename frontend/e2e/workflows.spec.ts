import { audit } from "./audit";
import { expect, test } from "./parley";

const greet = `name: Greet
tool: greet
inputs:
  who: text
steps:
  - approve: Greet {{ who }}?
  - ask: Say hello to {{ who }}
    as: words
  - reply: "{{ words }}!"
`;

/** Opens the screen from the Agents page, and writes a new file. */
async function write(parley, source) {
  await parley.open();
  await parley.page.keyboard.press("Control+Shift+G");
  await parley.button("Workflows").click();
  await parley.button("New workflow").click();
  await expect(parley.page.getByText("No mistakes")).toBeVisible();
  const editor = parley.page.getByRole("textbox", { name: "Workflow file" });
  await editor.fill(source);
  return editor;
}

test("a file's mistakes are marked, its text outlasts a reload, and its trial shows each step", async ({
  parley,
  page,
}) => {
  const editor = await write(parley, greet.replace("as:", "az:"));
  await expect(page.getByRole("status", { name: "Mistakes" })).toContainText("Line 8 There is no field “az”");
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("az");
  await page.reload();
  await expect(editor).toContainText("az: words");
  await editor.fill(greet);
  await page.keyboard.press("Control+S");
  await expect(page.getByRole("list", { name: "All workflows" })).toContainText("-greet");
  await audit(editor);

  await page.getByRole("tab", { name: "Trial run" }).click();
  await page.getByLabel("who").fill("Ada");
  await parley.button("Run").click();
  await expect(page.locator("[data-card-waiting]")).toContainText("Greet Ada?");
  await parley.button("Allow").click();
  await expect(page.locator("[data-result]")).toHaveText("Echo: Say hello to Ada!");

  await page.getByRole("tab", { name: "Past runs" }).click();
  await page.getByRole("list", { name: "Past runs" }).getByRole("button", { name: /Ada/ }).click();
  const step = page.locator('[data-step="7"]');
  await step.getByRole("button", { name: "Line 7 · Ask a model" }).click();
  await expect(step).toContainText(/Input.*Say hello to Ada.*OutputEcho: Say hello to Ada/);
});

test("an agent calls a workflow by its code, and the timeline shows it", async ({ parley, page }) => {
  await write(parley, greet);
  await parley.button("Save").click();
  await page.getByRole("tab", { name: "Settings" }).click();
  await page.getByLabel("Personal code").fill("ada");
  await parley.button("Change code").click();
  await expect(page.getByRole("tabpanel").getByText("ada-greet")).toBeVisible();

  await page.keyboard.press("Control+N");
  (await parley.begin("Greet Bo")).call(["ada-greet", { who: "Bo" }]);
  const called = page.locator('[data-kind="delegation"]');
  await expect(called).toContainText(/^Greet.*whoBo/);
  await parley.button("Allow", called).click();
  await expect(called).toContainText("Echo: Say hello to Bo!");
});

test("a trigger answers for its agent, and says when it will not", async ({ parley, page }) => {
  await write(
    parley,
    "name: Desk\ntrigger:\n  agent_conversation: Assistant\nsteps:\n  - reply: Noted {{ message }}\n",
  );
  await parley.button("Save").click();
  await page.getByRole("tab", { name: "Settings" }).click();
  const listed = page.getByRole("checkbox", { name: "Assistant" });
  await listed.click();
  await expect(page.getByText("Its permission list does not cover Assistant")).toBeVisible();
  await page.getByRole("checkbox", { name: "All agents" }).click();
  await expect(page.getByText("It answers in place of Assistant")).toBeVisible();

  await page.keyboard.press("Control+N");
  await parley.composer.fill("this");
  await parley.composer.press("Enter");
  await expect(parley.turns).toContainText(/Answered by the workflow Desk.*Noted this/);

  await page.keyboard.press("Control+Shift+G");
  await parley.button("Workflows").click();
  await page.getByRole("switch", { name: "Enable Desk" }).click();
  await expect(page.getByText("It is not enabled, so Assistant answers as usual.")).toBeVisible();
});

test("signing out leaves no unsaved text in the browser", async ({ parley, page }) => {
  await write(parley, "name: Private plans");
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  expect(await stored()).toContain("Private plans");
  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "Account" }).click();
  await expect(page.getByText("Signing out discards")).toBeVisible();
  await parley.button("Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();
  expect(await stored()).not.toContain("Private plans");
});
