import { expect, test } from "vitest";
import { draftOf, setupOf } from "./ways";

test("a set-up passes through its form unchanged", () => {
  for (const setup of [
    { listen: "127.0.0.1:7275" },
    { listen: "[::1]:80" },
    { listen: "[::]:443", origin: "", selfSigned: true },
    { listen: "10.0.0.2:8443", origin: "https://a.test", certificate: "/c", key: "/k" },
    { listen: "127.0.0.1:9000", origin: "https://a.test", proxy: true },
  ]) {
    expect(setupOf(draftOf(setup))).toEqual(setup);
  }
});

test("no set-up, or only a port, stays on loopback", () => {
  expect(setupOf(draftOf({}))).toEqual({ listen: "127.0.0.1:7275" });
  expect(setupOf(draftOf({ listen: "9000", selfSigned: true })).listen).toBe("127.0.0.1:9000");
});
