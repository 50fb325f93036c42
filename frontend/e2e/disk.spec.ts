import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./parley";

test("a full disk gives a clear error and keeps the draft", async ({ parley, page }) => {
  test.skip(
    process.platform !== "linux" || process.getuid() !== 0,
    "a small disk needs a mount namespace, and so root",
  );
  // A long name puts the socket outside the data folder, where commands can reach it.
  const data = join(parley.home, "x".repeat(90));
  mkdirSync(data);
  parley.env.XDG_DATA_HOME = data;
  parley.wrapper = [
    "/usr/bin/unshare",
    "-m",
    "/bin/sh",
    "-c",
    '/bin/mount -t tmpfs -o size=2m none "$0" && exec "$@"',
    data,
  ];
  await parley.open();
  const filler = `/proc/${parley.runtime.pid}/root${data}/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(3 << 20))).toThrow("ENOSPC");

  await parley.composer.fill("precious words");
  await parley.composer.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The disk is full");
  await expect(parley.composer).toHaveValue("precious words");
  await expect(parley.rows).toHaveCount(0);

  rmSync(filler);
  await parley.composer.press("Enter");
  await expect(parley.replies).toHaveText("Echo: precious words");
  await expect(page.getByRole("alert")).toBeHidden();
});
