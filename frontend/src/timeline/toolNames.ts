import { t } from "i18next";
import type { Call } from "../api/api.gen";
import { en } from "../i18n/en";
import { callsWorkflow } from "../workflows/marks";

export function builtInText(name: string, which: "title" | "about"): string {
  return Object.hasOwn(en.builtIn, name) ? t(`builtIn.${name as keyof typeof en.builtIn}.${which}`) : name;
}

/** What people call a tool: a built-in one in their language, an MCP server's with that server. */
export function toolName({ tool, title, server, effect }: Pick<Call, "tool" | "title" | "server" | "effect">): string {
  if (effect && !server && Object.hasOwn(en.kinds, tool)) return t(`kinds.${tool as keyof typeof en.kinds}`);
  if (title && callsWorkflow({ tool, title, server })) return title;
  return server ? `${title} (${server})` : builtInText(tool, "title");
}
