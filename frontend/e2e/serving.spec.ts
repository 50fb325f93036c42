import { once } from "node:events";
import { createServer } from "node:net";
import { audit } from "./audit";
import { expect, test } from "./parley";

async function settings(person, tab) {
  await person.button("Settings").click();
  await person.page.getByRole("tab", { name: tab }).click();
  return person.page.getByRole("tabpanel", { name: tab });
}

async function signIn({ page }, name, password) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a person signs in elsewhere, changes their password, and signs out", async ({ parley }) => {
  await parley.open();
  const ann = await parley.invite("Ann");
  const laptop = await parley.stranger();
  await laptop.page.goto(new URL("/", parley.link).href);
  await signIn(laptop, "Ann", "not her password");
  await expect(laptop.page.getByRole("alert")).toContainText("do not match");
  await signIn(laptop, "Ann", ann.password);
  await expect(laptop.composer).toBeVisible();

  const account = await settings(ann, "Account");
  await expect(account.getByRole("listitem")).toHaveCount(2);
  await ann.button("Change…").click();
  await account.getByLabel("Current password").fill(ann.password);
  await account.getByLabel("New password", { exact: true }).fill("a longer, better one");
  await account.getByLabel("New password, again").fill("a longer, better one");
  await audit(account);
  await ann.button("Change password").click();
  await expect(laptop.page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();

  await signIn(laptop, "Ann", "a longer, better one");
  await expect(laptop.composer).toBeVisible();
  await account.getByRole("button", { name: /^Sign out Chrome/ }).click();
  await expect(laptop.page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();
  await ann.button("Sign out").click();
  await expect(ann.page.getByRole("heading", { name: "Sign in to Parley" })).toBeVisible();
});

test("serving is switched on in settings, and a QR code signs a phone in", async ({ parley, page }) => {
  let link = "";
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      link = JSON.parse(payload).result?.link?.url ?? link;
    }),
  );
  const other = createServer().listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  await parley.open();
  const serving = await settings(parley, "Serving");
  await expect(serving.getByRole("radio", { name: "Off" })).toBeChecked();
  await serving.getByRole("radio", { name: "with Parley’s certificate" }).click();
  await serving.getByLabel("Listen on").fill("127.0.0.1");
  await serving.getByLabel("Port", { exact: true }).fill(String(port));
  await serving.getByLabel("Public address").fill("https://parley.test");
  await parley.button("Apply").click();
  await expect(serving.getByText("It applies once serving is on")).toBeVisible();
  await serving.getByRole("radio", { name: "On", exact: true }).click();
  await expect(serving.getByRole("alert")).toContainText("Another program already listens");
  await once(other.close(), "close");
  await serving.getByRole("radio", { name: "On", exact: true }).click();

  await parley.button("Show a QR code").click();
  await expect(serving.getByRole("img", { name: "QR code" })).toBeVisible();
  await expect(serving).toContainText(/([0-9A-F]{2}:){31}/);
  await audit(serving);
  const phone = await parley.stranger({ ignoreHTTPSErrors: true });
  // As an iPhone does under a self-signed certificate.
  await phone.page.routeWebSocket("**/rpc", (socket) => socket.close());
  const reachable = link.replace("parley.test", `127.0.0.1:${port}`);
  await phone.page.goto(reachable);
  await phone.button("Sign in").click();
  await expect(phone.composer).toBeVisible();
  await expect(serving.getByText("The phone is signed in.")).toBeVisible();
  await expect(phone.page.locator("#root h1")).toBeVisible();
  await phone.say("from the sofa");
  await phone.page.goto(reachable);
  await expect(phone.page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();

  await parley.button("Set a password…").click();
  await expect(serving.getByLabel("Link that sets your password")).toHaveValue(
    /^https:\/\/parley\.test\/sign-in\/link#/,
  );
});
