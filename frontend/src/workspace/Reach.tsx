import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Agent, Controls, Conversation } from "../api/api.gen";
import { useLoaded } from "../ui/useLoaded";
import { mayOf } from "./may";

interface Props {
  folder: string;
  path?: string;
  agent?: Agent;
  conversation?: Conversation;
  controls?: Controls;
}

/** The folder, and what the agent may do there. */
export function Reach({ folder, path, agent, conversation, controls }: Props) {
  const { t } = useTranslation();
  // What was allowed does not outlast a hand-over.
  const id = conversation?.agent === agent?.id ? conversation?.id : undefined;
  const load = useCallback(async () => (id ? api.Approvals.Grants({ id }).catch(() => []) : []), [id]);
  const may = mayOf(agent, useLoaded(load, "approvals") ?? [], controls);
  const calm = may === "chat" || may === "asks" || may === "unknown";
  return (
    <p data-reach={may} className="wrap-anywhere px-1.5 text-muted text-xs">
      <span title={path}>{`${folder} · `}</span>
      <span className={calm ? undefined : "text-warning"}>{t(`place.may.${may}`)}</span>
    </p>
  );
}
