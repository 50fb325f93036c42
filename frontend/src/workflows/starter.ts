import { t } from "i18next";
import type { Workflow } from "../api/api.gen";

/** A small file that saves and runs as it is. */
export function starterFile(others: Workflow[]): string {
  const named = (n: number) => ({
    name: t("workflows.starter.name") + (n > 1 ? ` ${n}` : ""),
    tool: `summarise${n > 1 ? `_${n}` : ""}`,
  });
  let n = 1;
  while (others.some(({ name, toolCode }) => name === named(n).name || toolCode === named(n).tool)) n++;
  return `name: ${named(n).name}
description: ${t("workflows.starter.description")}
tool: ${named(n).tool}
inputs:
  text:
    type: text
    description: ${t("workflows.starter.input")}
steps:
  - ask: |
      ${t("workflows.starter.ask")}
      {{ text }}
    as: summary
  - reply: "{{ summary }}"
`;
}
