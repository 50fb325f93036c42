import { expect, test } from "./parley";
test("invite", async ({ parley }) => {
  await parley.open();
  const ann = await parley.invite("Ann");
  await expect(ann.composer).toBeVisible();
});
