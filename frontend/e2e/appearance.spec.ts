import { audit } from "./audit";
import { expect, test } from "./parley";

test("theme, language and text size apply at once and are remembered", async ({ parley, page }) => {
  await parley.open();
  const body = page.locator("body");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(body).toHaveCSS("background-color", "rgb(24, 24, 27)");

  await parley.button("Settings").click();
  await page.getByRole("radio", { name: "Light" }).check();
  await parley.button("Larger text").click();
  await page.keyboard.press("Control+=");
  await page.getByRole("radio", { name: "繁體中文" }).check();
  await page.getByRole("tab", { name: "關於" }).click();
  await expect(page.getByRole("dialog")).toContainText(parley.home);

  await page.reload();
  await expect(body).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator("html")).toHaveCSS("font-size", "20px");
  await expect(parley.composer).toHaveAttribute("placeholder", "輸入訊息...");
});

test("the shortcuts on the sheet work", async ({ parley, page }) => {
  await parley.open();
  await parley.run("ask", "older");
  await parley.say("newer");
  const press = (keys) => page.keyboard.press(`Control+${keys}`);
  await press("/");
  await expect(page.getByRole("dialog")).toContainText("New conversationCtrlN");
  await page.keyboard.press("Escape");

  const title = page.getByRole("heading", { level: 1 });
  await press("PageDown");
  await expect(title).toHaveText("older");
  await press("Shift+S");
  await expect(parley.rows).toHaveText(["older", "newer"]);
  await press("Shift+A");
  await expect(parley.rows).toHaveText(["newer"]);
  await press("n");
  await expect(title).toHaveText("Assistant");
  await press("b");
  await expect(page.getByRole("navigation")).toBeHidden();
  await press("Shift+F");
  await expect(page.getByPlaceholder("Filter conversations")).toBeFocused();
  await press("l");
  await expect(parley.composer).toBeFocused();
  await press("Shift+D");
  await expect(page.getByRole("radio", { name: "Deep" })).toBeChecked();
  await parley.begin("never answered");
  await expect(parley.button("Stop")).toBeVisible();
  await press(".");
  await expect(parley.turns).toHaveAttribute("data-status", "stopped");
});

for (const [colorScheme, locale] of [
  ["light", "en-US"],
  ["dark", "zh-TW"],
]) {
  test.describe(`${colorScheme}, ${locale}`, () => {
    test.use({ colorScheme, locale });
    test("axe finds nothing serious on any screen", async ({ parley, page, model }) => {
      test.slow();
      model.models = Array.from({ length: 12 }, (_, n) => `m${n}`);
      await parley.open({ connected: false });
      await expect(page.locator("html")).toHaveAttribute("lang", locale === "zh-TW" ? "zh-TW" : "en");
      await audit(page.locator("form select"));

      await parley.run("provider", "add", "mock", "--kind", "compatible", "--url", model.url);
      await parley.run("ask", "--detach", "unread");
      await expect(parley.rows.getByText("1")).toBeVisible();
      const exchange = await parley.begin("hi");
      exchange.reasoning("Hmm");
      exchange.text(
        "# Title\n\n| a |\n|---|\n| [link](https://example.com) |\n\n- [ ] task\n\n```js\nlet a = 1;\n```\n",
      );
      await audit(page.getByRole("table"));
      exchange.cut();
      await parley.replies.hover();
      await audit(page.getByRole("alert"));

      await parley.rows.first().click({ button: "right" });
      await audit(page.getByRole("menu"));
      await page.getByRole("menuitem").last().click();
      await audit(page.getByRole("dialog"));
      for (const keys of ["Shift+M", "/", ","]) {
        await page.keyboard.press("Escape");
        await expect(page.getByRole("dialog")).toBeHidden();
        await page.keyboard.press(`Control+${keys}`);
        await audit(page.getByRole("dialog"));
      }
      for (const tab of (await page.getByRole("tab").all()).slice(1)) {
        await tab.click();
        await audit(page.getByRole("tabpanel"));
      }
    });
  });
}
