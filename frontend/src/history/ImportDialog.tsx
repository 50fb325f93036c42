import { FileUp, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { ImportProgress } from "../api/api.gen";
import { formatCount } from "../i18n/format";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { FaultMessage } from "../ui/FaultMessage";
import { report } from "../ui/toasts";
import { Preview } from "./Preview";
import { Footer, Middle } from "./parts";
import { Results } from "./Results";
import { useImport } from "./useImport";

export function ImportDialog({ project }: { project?: string }) {
  const { t } = useTranslation();
  const { stage, fault, choosing, scan, start, choose } = useImport();
  const chooser: ReactNode = (
    <Button disabled={choosing} data-tip={t("history.chooseTip")} onClick={choose}>
      {choosing ? <LoaderCircle className="animate-spin" /> : <FileUp />}
      {t("history.choose")}
    </Button>
  );
  return (
    <Dialog title={t("history.title")} className="h-152 max-w-3xl">
      {fault && (
        <div className="px-5 pb-3">
          <FaultMessage fault={fault} />
        </div>
      )}
      {stage.name === "scanning" && (
        <>
          <Middle>
            <LoaderCircle className="size-5 animate-spin text-accent" />
            <p role="status">{stage.file ? t("history.reading", { name: stage.file.name }) : t("history.scanning")}</p>
            <p className="text-muted text-xs">{t("history.onlyRead")}</p>
          </Middle>
          <Footer aside={chooser} />
        </>
      )}
      {stage.name === "preview" && (
        <Preview
          key={stage.found.scan}
          findings={stage.found.findings}
          failed={!stage.found.scan}
          file={stage.file?.name}
          project={stage.file ? undefined : project}
          chooser={chooser}
          onScan={() => scan()}
          onImport={(keys, others) => start(stage.found.scan, keys, others)}
        />
      )}
      {stage.name === "importing" && <Importing {...stage.progress} />}
      {stage.name === "results" && <Results {...stage} onScan={() => scan()} />}
    </Dialog>
  );
}

function Importing({ counts, total }: ImportProgress) {
  const { t } = useTranslation();
  const done = counts.imported + counts.skipped + counts.missing + counts.failed;
  const label =
    done < total
      ? t("history.importing", { done: formatCount(done), total: formatCount(total) })
      : t("history.indexing");
  return (
    <>
      <Middle>
        <p className="tabular-nums">{label}</p>
        <div
          role="progressbar"
          aria-label={label}
          aria-valuemax={total}
          aria-valuenow={done}
          className="h-1.5 w-full max-w-sm overflow-hidden rounded-full bg-selected"
        >
          <div className="h-full bg-accent-fill" style={{ width: `${(100 * done) / Math.max(1, total)}%` }} />
        </div>
        <p className="text-muted text-xs">{t("history.goesOn")}</p>
      </Middle>
      <Footer>
        <Button onClick={() => api.History.Cancel().catch(report)}>{t("history.cancel")}</Button>
      </Footer>
    </>
  );
}
