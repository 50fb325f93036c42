import { useTranslation } from "react-i18next";
import { en } from "../i18n/en";
import { later } from "../ui/later";
import { useAgent } from "./agents";

const Welcome = later(async () => (await import("../settings/Welcome")).Welcome);

export function NewConversation() {
  const { t } = useTranslation();
  const agent = useAgent();
  if (!agent) return null;
  if (agent.models.length === 0) return <Welcome />;
  // The agent that Parley ships with speaks the reader's language, for as long as its words are unchanged.
  const shown = (field: "name" | "description") =>
    agent[field] === en.agent[field] ? t(`agent.${field}`) : agent[field];
  return (
    <div className="column flex h-full flex-col items-center justify-center gap-2 pb-10 text-center">
      <h1 className="font-semibold text-3xl tracking-tight">{shown("name")}</h1>
      <p className="text-muted text-sm">{shown("description")}</p>
    </div>
  );
}
