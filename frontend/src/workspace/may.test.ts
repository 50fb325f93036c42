import { expect, test } from "vitest";
import { mayOf } from "./may";

test("a chat agent's reach follows Always and its rules", () => {
  expect(mayOf({ rules: {} }, ["read_page"])).toBe("chat");
  expect(mayOf({ rules: {} }, ["write_file"])).toBe("writes");
  expect(mayOf({ rules: {} }, ["$ go test …"])).toBe("commands");
  expect(mayOf({ rules: { run_command: "allow" } }, ["edit_file"])).toBe("both");
});
