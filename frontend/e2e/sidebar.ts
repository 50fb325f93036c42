import { expect } from "./parley";

export async function withConversations(parley, ...titles) {
  await parley.open();
  for (const title of titles) await parley.run("ask", title);
  await expect(parley.rows).toHaveText(titles.toReversed());
}

export async function choose(parley, title, action) {
  await parley.rows.filter({ hasText: title }).click({ button: "right" });
  await parley.page.getByRole("menuitem", { name: action }).click();
}
