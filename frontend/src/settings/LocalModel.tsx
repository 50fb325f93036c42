import { Download, ExternalLink, LoaderCircle } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { LocalSetup } from "../api/api.gen";
import { openLink } from "../app/shell";
import { formatBytes } from "../i18n/format";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FaultMessage } from "../ui/FaultMessage";
import { report } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";

/** Gets a model through Ollama, or says how to install it. */
export function LocalModel() {
  const { t } = useTranslation();
  const [looks, setLooks] = useState(0);
  const [foundNone, setFoundNone] = useState(false);
  // Each look asks again whether Ollama is installed.
  const load = useCallback(() => api.Providers.LocalSetup(), [looks]);
  const setup = useLoaded(load, "local_setup");
  const looking = useAction();
  if (!setup) return null;
  if (setup.state === "starting" || setup.state === "pulling") return <Progress setup={setup} />;

  const lookAgain = () =>
    looking.run(async () => {
      const before = await api.Providers.List();
      setFoundNone((await api.Providers.Discover({})).length === before.length);
      setLooks(looks + 1);
    });
  const fault = looking.fault ?? setup.error;

  return (
    <div className="flex flex-col gap-3">
      {fault && <FaultMessage fault={fault} />}
      <p>{t(`local.${setup.state === "failed" ? "installed" : setup.state}`, { model: setup.model })}</p>
      {setup.state === "missing" && setup.installCommand && (
        <div className="flex items-center rounded-md border bg-panel py-0.5 pr-0.5 pl-2.5">
          <code className="wrap-anywhere flex-1 text-xs">{setup.installCommand}</code>
          <CopyButton text={setup.installCommand} />
        </div>
      )}
      <div className="flex flex-wrap gap-2">
        {setup.state === "missing" && (
          <Button onClick={() => openLink("https://ollama.com/download")}>
            {t("local.getOllama")}
            <ExternalLink className="size-3.5" />
          </Button>
        )}
        {(setup.state === "installed" || setup.state === "failed") && (
          <Button look="primary" onClick={() => api.Providers.StartLocal().catch(report)}>
            <Download />
            {t("local.download", { model: setup.model })}
          </Button>
        )}
        <Button aria-disabled={looking.busy} onClick={lookAgain}>
          {t("local.lookAgain")}
        </Button>
      </div>
      {foundNone && !looking.busy && (
        <p role="status" className="text-muted">
          {t("local.foundNone")}
        </p>
      )}
    </div>
  );
}

function Progress({ setup: { state, model, completed, total } }: { setup: LocalSetup }) {
  const { t } = useTranslation();
  const label = t(state === "starting" ? "local.starting" : "local.pulling", { model });
  const percent = total > 0 ? Math.floor((completed / total) * 100) : undefined;
  return (
    <div className="flex flex-col gap-3">
      <p className="flex items-center gap-2">
        <LoaderCircle className="animate-spin text-muted" />
        {label}
      </p>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-selected"
      >
        <div className="h-full bg-accent-fill" style={{ width: `${percent ?? 0}%` }} />
      </div>
      <div className="flex items-center justify-between text-muted tabular-nums">
        <span>{total > 0 && `${formatBytes(completed)} / ${formatBytes(total)}`}</span>
        <Button onClick={() => api.Providers.CancelLocal().catch(report)}>{t("cancel")}</Button>
      </div>
    </div>
  );
}
