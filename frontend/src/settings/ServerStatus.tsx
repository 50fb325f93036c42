import { useTranslation } from "react-i18next";
import type { Server, ServerState } from "../api/api.gen";

const colours: Record<ServerState, string> = {
  idle: "text-muted",
  starting: "text-accent",
  ready: "text-success",
  sign_in: "text-warning",
  failed: "text-danger",
};

export function ServerStatus({ server: { state } }: { server: Server }) {
  const { t } = useTranslation();
  return (
    <span role="status" className={`flex shrink-0 items-center gap-1.5 text-xs ${colours[state]}`}>
      <span className="size-1.5 rounded-full bg-current" />
      {t(`servers.states.${state}`)}
    </span>
  );
}
