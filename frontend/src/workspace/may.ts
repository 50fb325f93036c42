import type { Agent, Controls } from "../api/api.gen";

/** What an agent may do unasked, given its mode, its rules and what has been allowed always. */
export function mayOf(agent: Pick<Agent, "coding" | "rules"> | undefined, grants: string[], controls?: Controls) {
  if (agent?.coding) {
    if (controls?.asking === "asks") return grants.length ? "granted" : "asks";
    return controls?.asking ?? "unknown";
  }
  const allowed = (tool: string) => agent?.rules[tool] === "allow" || grants.includes(tool);
  const writes = allowed("write_file") || allowed("edit_file");
  const commands = allowed("run_command") || grants.some((grant) => grant.startsWith("$ "));
  return writes ? (commands ? "both" : "writes") : commands ? "commands" : "chat";
}
