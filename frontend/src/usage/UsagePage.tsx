import { Download, LoaderCircle } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { UsageQuery } from "../api/api.gen";
import { saveText } from "../app/files";
import { useMe } from "../people/me";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { report } from "../ui/toasts";
import { useAction } from "../ui/useAction";
import { Budget } from "./Budget";
import { Charts } from "./Charts";
import { Filters } from "./Filters";
import { useMetered } from "./useMetered";

export function UsagePage() {
  const { t } = useTranslation();
  const me = useMe();
  const [query, setQuery] = useState<UsageQuery>(() => ({
    days: 30,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }));
  const { value: usage, fault } = useMetered(useCallback(() => api.Usage.Report(query), [query]));
  const ofAll = !!me?.team && me.account.admin;
  const { run, busy } = useAction();
  const save = () => api.Usage.Export(query).then(({ name, text }) => saveText(name, text));
  return (
    <div className="h-full overflow-y-auto">
      <div className="column flex flex-col gap-6 py-6">
        <Filters query={query} shown={usage} people={ofAll} onChange={setQuery}>
          <Button
            className="ml-auto"
            disabled={!usage}
            aria-disabled={busy}
            onClick={() => run(() => save().catch(report))}
          >
            {busy ? <LoaderCircle className="animate-spin" /> : <Download />}
            <span className="max-sm:sr-only">{t("usage.export")}</span>
          </Button>
        </Filters>
        {fault && <FaultMessage fault={fault} />}
        {usage && <Charts usage={usage} credits={!!me?.team} people={ofAll && !query.account} />}
        {me?.owner && (usage || fault) && <Budget />}
      </div>
    </div>
  );
}
