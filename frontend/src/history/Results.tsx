import { useState } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import type { Finding } from "../api/api.gen";
import { openConversation } from "../app/navigation";
import { formatCount } from "../i18n/format";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { Segmented } from "../ui/Segmented";
import { Described, Footer, Middle } from "./parts";

const outcomes = ["imported", "there", "missing", "failed"] as const;

export function Results({ results, cancelled, onScan }: { results: Finding[]; cancelled: boolean; onScan(): void }) {
  const { t } = useTranslation();
  const of = (wanted: string) => results.filter(({ outcome }) => outcome === wanted);
  const [outcome, setOutcome] = useState<string>(outcomes.find((each) => of(each).length) ?? outcomes[0]);
  const shown = of(outcome);
  const failures = of("failed").length;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-b px-5 pb-3">
        <p role="status">
          {t(cancelled ? "history.cancelled" : "history.finished")}{" "}
          {failures > 0 && <span className="text-danger">{t("history.someFailed", { count: failures })}</span>}
        </p>
        <Segmented
          label={t("history.results")}
          value={outcome}
          onChange={setOutcome}
          options={outcomes.map((value) => ({
            value,
            label: `${t(`history.outcome.${value}`)} ${formatCount(of(value).length)}`,
          }))}
        />
      </div>
      {shown.length ? (
        <div className="min-h-0 flex-1 pt-1">
          <VList key={outcome} data={shown}>
            {(finding) => <Result key={finding.key || finding.source} finding={finding} />}
          </VList>
        </div>
      ) : (
        <Middle>
          <p className="text-muted">{t("history.none")}</p>
        </Middle>
      )}
      <Footer aside={<Button onClick={onScan}>{t("history.more")}</Button>}>
        <Button autoFocus look="primary" onClick={closeDialog}>
          {t("history.done")}
        </Button>
      </Footer>
    </>
  );
}

function Result({ finding }: { finding: Finding }) {
  const { conversation, outcome } = finding;
  const row = "flex w-full rounded-md px-2 py-1.5 text-left";
  return (
    <div data-finding={outcome} className="px-3">
      {conversation ? (
        <button
          type="button"
          className={`${row} hover:bg-hover`}
          onClick={() => {
            closeDialog();
            openConversation(conversation);
          }}
        >
          <Described finding={finding} />
        </button>
      ) : (
        <div className={row}>
          <Described finding={finding} />
        </div>
      )}
    </div>
  );
}
