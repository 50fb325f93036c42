import AxeBuilder from "@axe-core/playwright";
import { expect } from "./parley";

/** Once something shows, expects axe to find nothing serious on its page. */
export async function audit(shown) {
  await expect(shown).toBeVisible();
  const { violations } = await new AxeBuilder({ page: shown.page() }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
