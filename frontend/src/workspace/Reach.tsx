import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Agent, Controls, Conversation } from "../api/api.gen";
import { useLoaded } from "../ui/useLoaded";

interface Props {
  folder?: string;
  agent?: Agent;
  conversation?: Conversation;
  controls?: Controls;
}

function mayOf({ agent, controls }: Props, grants: string[]) {
  if (agent?.coding) {
    if (controls?.asking === "asks") return grants.length ? "granted" : "asks";
    return controls?.asking ?? "unknown";
  }
  const allowed = (tool: string) => agent?.rules[tool] === "allow" || grants.includes(tool);
  const writes = allowed("write_file") || allowed("edit_file");
  const commands = allowed("run_command") || grants.some((grant) => grant.startsWith("$ "));
  return writes ? (commands ? "both" : "writes") : commands ? "commands" : "chat";
}

/** The folder, and what the agent may do there. */
export function Reach(props: Props) {
  const { t } = useTranslation();
  const { folder = "", agent, conversation } = props;
  // What was allowed does not outlast a hand-over.
  const id = conversation?.agent === agent?.id ? conversation?.id : undefined;
  const load = useCallback(async () => (id ? api.Approvals.Grants({ id }).catch(() => []) : []), [id]);
  const may = mayOf(props, useLoaded(load, "approvals") ?? []);
  const calm = may === "chat" || may === "asks" || may === "unknown";
  return (
    <p data-reach={may} className="wrap-anywhere px-1.5 text-muted text-xs">
      {`${folder} · `}
      <span className={calm ? undefined : "text-warning"}>{t(`place.may.${may}`)}</span>
    </p>
  );
}
