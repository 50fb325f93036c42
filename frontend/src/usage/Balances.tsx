import { History as HistoryIcon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { Button, IconButton } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { Amount } from "./Amount";
import { formatCredits } from "./figures";
import { History } from "./History";
import { useMetered } from "./useMetered";

const loadBalances = () => api.Credits.Balances();

type Panel = "grant" | "history";

export function Balances() {
  const { t } = useTranslation();
  const { value: balances, fault } = useMetered(loadBalances);
  const [open, setOpen] = useState<{ account: string; panel: Panel }>();
  if (fault) return <FaultMessage fault={fault} />;
  return (
    <ul>
      {balances?.map(({ account, name, amount }) => {
        const shown = open?.account === account && open.panel;
        const opens = (panel: Panel) => ({
          "aria-expanded": shown === panel,
          onClick: () => setOpen(shown === panel ? undefined : { account, panel }),
        });
        return (
          <li key={account} className="flex flex-col gap-2 border-b py-1.5 last:border-0">
            <div className="flex items-center gap-2">
              <p className="wrap-anywhere min-w-0 flex-1">{name}</p>
              <p className={`tabular-nums ${amount > 0 ? "" : "text-danger"}`}>
                {t("credits.amount", { amount: formatCredits(amount) })}
              </p>
              <IconButton icon={HistoryIcon} label={t("credits.historyOf", { name })} {...opens("history")} />
              <Button aria-label={t("credits.grantTo", { name })} {...opens("grant")}>
                {t("credits.grant")}
              </Button>
            </div>
            {shown && (
              <div className="mb-1 rounded-lg bg-panel p-3">
                {shown === "grant" ? (
                  <Grant account={account} onClose={() => setOpen(undefined)} />
                ) : (
                  <History account={account} />
                )}
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Grant({ account, onClose }: { account: string; onClose(): void }) {
  const { t } = useTranslation();
  const [credits, setCredits] = useState("");
  const [note, setNote] = useState("");
  return (
    <Form
      submit={t("credits.grant")}
      disabled={!credits.trim()}
      act={() => api.Credits.Grant({ account, credits, note }).then(onClose)}
      onCancel={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Amount
          autoFocus
          signed
          label={t("credits.credits")}
          hint={t("credits.creditsHint")}
          value={credits}
          onChange={setCredits}
        />
        <TextField label={t("credits.note")} value={note} onChange={setNote} />
      </div>
    </Form>
  );
}
