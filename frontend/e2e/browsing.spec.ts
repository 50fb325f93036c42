import { once } from "node:events";
import { createServer } from "node:http";
import { audit } from "./audit";
import { withCoder } from "./coder";
import { expect, test } from "./parley";

test("a coding agent browses after a yes, and its screenshot is in the timeline", async ({ parley, page }) => {
  const site = createServer((_, out) => out.end("<!doctype html><h1>Tea</h1><button>Order</button>"));
  await once(site.unref().listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${site.address().port}`;
  // Distributions start their browser through a script, which needs the usual programs.
  parley.env.PATH += `:${process.env.PATH}`;
  const shop = await withCoder(parley, "--tool", "browser");
  const calls = [`go {"url":"http://${host}/menu"}`, "screenshot", 'click {"element":1}'];
  await shop.send(calls.map((call) => `mcp parley browser_${call}`).join(" ;; "), "waiting");

  const card = page.locator("[data-card-waiting]");
  await expect(card).toContainText(`Addresshttp://${host}/menu`);
  await expect(card).toContainText(`Opening pages on ${host}`);
  await audit(card);
  await parley.button("Allow").click();
  await expect(card).toContainText("ButtonOrder", { timeout: 60_000 });
  await expect(page.getByRole("img", { name: "page.jpg" })).toHaveJSProperty("naturalWidth", 1280);
  await parley.button("Allow").click();
  await expect(parley.turns).toHaveAttribute("data-status", "completed");

  // A runtime that is killed leaves the browser writing to its profile for a moment.
  await Promise.all([once(parley.runtime, "exit"), parley.run("quit")]);
});
