import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { startModel } from "./model";

const program = process.env.PARLEY_PROGRAM ?? fileURLToPath(new URL("../../build/bin/parley", import.meta.url));

/** The real runtime in a scratch home, and a page signed in to it. */
class Parley {
  constructor(page, model, errors) {
    this.model = model;
    this.errors = errors;
    this.contexts = [];
    this.home = mkdtempSync(join(tmpdir(), "parley-"));
    mkdirSync(join(this.home, "bin"));
    this.env = {
      HOME: this.home,
      XDG_DATA_HOME: join(this.home, "data"),
      PATH: join(this.home, "bin"),
      PARLEY_LOCAL_SERVERS: "none",
      PARLEY_FIND_AGENTS: "none",
      PARLEY_KEYRING: "off",
    };
    this.attach(page);
  }

  attach(page) {
    page.on("pageerror", (error) => this.errors.push(error));
    this.page = page;
    this.composer = page.locator("[data-composer]");
    this.replies = page.locator('[data-kind="assistant"]');
    this.messages = page.locator('[data-kind="user"]');
    this.turns = page.locator("[data-turn]");
    this.rows = page.locator("[data-conversation]");
    this.timeline = page.locator("[data-timeline]");
  }

  /** Starts the runtime. A restart keeps the port, and so the page's own storage. */
  async start() {
    const [command, ...args] = [...(this.wrapper ?? []), program, "runtime", "--web", this.address ?? "127.0.0.1:0"];
    this.runtime = spawn(command, args, { env: this.env });
    const [line] = await once(createInterface({ input: this.runtime.stdout }), "line");
    this.link = JSON.parse(line).link;
    this.address = new URL(this.link).host;
  }

  async kill() {
    if (this.runtime?.exitCode === null && this.runtime.kill("SIGKILL")) await once(this.runtime, "exit");
  }

  /** Opens the page, with the scripted model connected unless told otherwise. */
  async open({ connected = true } = {}) {
    await this.start();
    if (connected) await this.run("provider", "add", "mock", "--kind", "compatible", "--url", this.model.url);
    await this.page.goto(this.link);
    await expect(this.page.locator("h1")).toBeVisible();
  }

  async restart() {
    await this.kill();
    await this.start();
    await this.page.goto(this.link);
  }

  /** Someone who is not signed in, in a browser of their own. The options are a browser context's. */
  async stranger(options = {}) {
    const context = await this.page.context().browser().newContext(options);
    this.contexts.push(context);
    const other = Object.create(this);
    other.attach(await context.newPage());
    return other;
  }

  /** Makes an account, and returns its person, who has set a password and is signed in. */
  async invite(name, { admin = false, ...options } = {}) {
    const { id, url } = await this.json("account", "invite", name, ...(admin ? ["--admin"] : []));
    const person = Object.assign(await this.stranger(options), { id, password: `the password of ${name}` });
    await person.page.goto(url);
    await person.page.locator("[name=password]").fill(person.password);
    await person.page.locator("[name=again]").fill(person.password);
    await person.page.keyboard.press("Enter");
    await expect(person.page.locator("#root h1")).toBeVisible();
    return person;
  }

  /** What has lately reached the disk. */
  stored() {
    return readFileSync(join(this.home, "data/parley/parley.db-wal"), "utf8");
  }

  run(...args) {
    return new Promise((resolve, reject) => {
      execFile(program, args, { env: this.env }, (error, out) => (error ? reject(error) : resolve(out))).stdin.end();
    });
  }

  async json(...args) {
    return JSON.parse(await this.run(...args, "--json"));
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** Sends a message and returns the model's side of it, unanswered. */
  async begin(text) {
    const exchange = this.model.next();
    await this.composer.fill(text);
    await this.composer.press((await this.page.evaluate(() => navigator.maxTouchPoints)) ? "Control+Enter" : "Enter");
    return exchange;
  }

  /** Sends a message and waits until it has been answered. */
  async say(text, answer = `Echo: ${text}`) {
    const exchange = await this.begin(text);
    await expect(this.turns.last()).toHaveAttribute("data-status", "running");
    exchange.finish(answer);
    await expect(this.turns.last()).toHaveAttribute("data-status", "completed");
    return exchange;
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    model.close();
  },
  parley: async ({ page, model }, use) => {
    const errors = [];
    const parley = new Parley(page, model, errors);
    await use(parley);
    await Promise.all(parley.contexts.map((context) => context.close()));
    await parley.kill();
    rmSync(parley.home, { recursive: true, force: true });
    expect(errors).toEqual([]);
  },
});

export { expect };
