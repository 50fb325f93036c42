import { Pencil, Plus, RefreshCw, ScrollText, Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Server } from "../api/api.gen";
import { openLink } from "../app/shell";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Section, useConfirm } from "../ui/fields";
import { Output } from "../ui/Output";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { ServerForm } from "./ServerForm";
import { ServerStatus } from "./ServerStatus";
import { useServers } from "./stored";

export function Servers() {
  const { t } = useTranslation();
  const servers = useServers();
  const [form, setForm] = useState<{ server?: Server }>();
  if (form) {
    return (
      <Section title={form.server?.name ?? t("servers.add")}>
        <ServerForm server={form.server} onDone={() => setForm(undefined)} />
      </Section>
    );
  }
  return (
    <>
      <p className="pt-3 text-muted">{t("servers.lead")}</p>
      <ul>
        {servers?.map((server) => (
          <Row key={server.id} server={server} onEdit={() => setForm({ server })} />
        ))}
      </ul>
      <Button className="mt-3" onClick={() => setForm({})}>
        <Plus />
        {t("servers.add")}
      </Button>
    </>
  );
}

function Row({ server, onEdit }: { server: Server; onEdit(): void }) {
  const { t } = useTranslation();
  const { id, name, url, command, tools, state, error } = server;
  const [showLog, setShowLog] = useState(false);
  const removal = useConfirm(t("servers.removeWarning", { name }), () => api.Servers.Remove({ id }).catch(report));
  return (
    <li className="flex flex-col gap-2 border-b py-3">
      <div className="flex items-center gap-0.5">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap items-center gap-x-2">
            <span className="truncate font-medium">{name}</span>
            <ServerStatus server={server} />
            {tools.length > 0 && (
              <span className="text-muted text-xs">{t("servers.tools", { count: tools.length })}</span>
            )}
          </div>
          <p className="truncate text-muted text-xs">{url || command.join(" ")}</p>
        </div>
        <IconButton
          icon={RefreshCw}
          label={t("servers.start")}
          onClick={() => api.Servers.Start({ id }).catch(report)}
        />
        <IconButton
          icon={ScrollText}
          label={t("servers.log")}
          aria-pressed={showLog}
          onClick={() => setShowLog(!showLog)}
        />
        <IconButton icon={Pencil} label={t("providers.edit")} onClick={onEdit} />
        <IconButton icon={Trash2} label={t("providers.remove")} onClick={removal.ask} />
      </div>
      {removal.question}
      {state === "sign_in" ? (
        <Button look="primary" className="self-start" onClick={() => api.Servers.SignIn({ id }).then(openLink, report)}>
          {t("servers.signIn")}
        </Button>
      ) : (
        error && <FaultMessage fault={error} inForm />
      )}
      {showLog && <Log id={id} />}
    </li>
  );
}

function Log({ id }: { id: string }) {
  const { t } = useTranslation();
  const log = useLoaded(
    useCallback(() => api.Servers.Log({ id }), [id]),
    "servers",
  );
  return <Output text={log || t("servers.emptyLog")} />;
}
