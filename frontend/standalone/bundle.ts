// The scripts that run outside the view, for `go run ./build generate` to write.

import { build } from "vite";

const entries = {
  "internal/tool/browser/page_gen.js": "standalone/page/answer.ts",
  "internal/tool/browser/quiet_gen.js": "standalone/quiet.ts",
  "internal/server/page/page_gen.js": "standalone/signIn.ts",
  "frontend/public/notifications_gen.js": "standalone/notifications/worker.ts",
};

/** What an entry exports is under the name `parley`. */
async function bundle(entry: string) {
  const built = await build({
    configFile: false,
    logLevel: "silent",
    build: { lib: { entry, name: "parley", formats: ["iife"] }, target: "safari16", minify: false, write: false },
  });
  const [first] = [built].flat();
  if (!first || !("output" in first)) throw new Error(`${entry} gave no script`);
  return `// Code generated from frontend/${entry}. DO NOT EDIT.\n${first.output[0].code}`;
}

const scripts = Object.entries(entries).map(async ([path, entry]) => [path, await bundle(entry)]);
export const json = JSON.stringify(Object.fromEntries(await Promise.all(scripts)));
