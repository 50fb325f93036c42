import { readFileSync } from "node:fs";
import { expect, test } from "./parley";

test("the About page saves a diagnostic report", async ({ parley, page }) => {
  await parley.open();
  await parley.button("Settings").click();
  await page.getByRole("tab", { name: "About" }).click();
  const [saved] = await Promise.all([page.waitForEvent("download"), parley.button("Save a diagnostic report").click()]);
  expect(readFileSync(await saved.path(), "utf8")).toContain("database: ok");
});
