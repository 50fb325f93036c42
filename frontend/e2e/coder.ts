import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "./parley";

/** The agent of internal/engine/acp/acptest, which takes each message as its script. */
export const scriptedAgent = fileURLToPath(new URL("../../build/cache/scripted-agent", import.meta.url));

/** Lets the runtime run some of this machine's programs. */
export function lend(parley, ...names) {
  for (const name of names) {
    const found = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
    symlinkSync(found.find(existsSync), join(parley.home, "bin", name));
  }
}

/** Opens Parley on a new conversation with the scripted agent, in a git repository called shop. */
export async function withCoder(parley, ...flags) {
  const { page } = parley;
  lend(parley, "git", "sh", "bash");
  const folder = join(realpathSync(parley.home), "shop");
  const shop = {
    folder,
    git: (...args) => execFileSync("git", args, { cwd: folder, env: parley.env, encoding: "utf8" }),
    write: (path, text) => writeFileSync(join(folder, path), text),
    read: (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : undefined),
    async choose(what, option) {
      await page.getByRole("button", { name: `${what}: ` }).click();
      await page.locator('[role^="menuitem"]', { hasText: new RegExp(`^${option}`) }).click();
    },
    async send(script, status = "completed") {
      const before = await parley.turns.count();
      await parley.composer.fill(script);
      await parley.composer.press("Enter");
      await expect(parley.turns.nth(before)).toHaveAttribute("data-status", status);
    },
  };
  mkdirSync(join(folder, "src"), { recursive: true });
  writeFileSync(join(parley.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  shop.write("src/price.go", "package shop\n\nconst price = 1\n");
  shop.git("init", "-q", "-b", "main");
  shop.git("add", ".");
  shop.git("commit", "-qm", "Begin");

  await parley.open();
  await parley.run("agent", "add", "Coder", "--acp", ...flags, "--", scriptedAgent);
  await page.getByRole("radio", { name: /^Coder/ }).click();
  await shop.choose("Project", "Open a folder…");
  await page.getByLabel("The folder’s full path").fill(folder);
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-reach]")).toContainText(folder);
  return shop;
}
