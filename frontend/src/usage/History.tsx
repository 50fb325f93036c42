import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { starterText } from "../agents/roster";
import { api } from "../api/api";
import type { LedgerEntry } from "../api/api.gen";
import { formatMoment } from "../i18n/format";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { formatCredits } from "./figures";
import { useMetered } from "./useMetered";

/** An account's ledger, a page at a time. The reader's own has the balance above it. */
export function History({ account, own }: { account: string; own?: boolean }) {
  const { t } = useTranslation();
  // Where each page begins, of those after the latest.
  const [trail, setTrail] = useState<number[]>([]);
  const before = trail.at(-1);
  const { value: ledger, fault } = useMetered(
    useCallback(() => api.Credits.Ledger({ account, before }), [account, before]),
  );
  if (!ledger) return fault && <FaultMessage fault={fault} />;
  const { balance, entries, more } = ledger;
  const last = entries.at(-1)?.id;
  return (
    <div className="flex flex-col gap-2">
      {own && (
        <div>
          <p className="font-semibold text-lg tabular-nums">
            {t("credits.amount", { amount: formatCredits(balance.amount) })}
          </p>
          {balance.amount <= 0 && <p className="text-danger">{t("credits.empty")}</p>}
        </div>
      )}
      {last === undefined && <p className="text-muted">{t("credits.noEntries")}</p>}
      <ul aria-label={t("credits.history")} className="empty:hidden">
        {entries.map((entry) => (
          <Entry key={entry.id} entry={entry} />
        ))}
      </ul>
      {(more || before) && (
        <div className="flex gap-2">
          <Button disabled={!before} onClick={() => setTrail(trail.slice(0, -1))}>
            {t("credits.later")}
          </Button>
          <Button disabled={!more} onClick={() => last && last !== before && setTrail([...trail, last])}>
            {t("credits.earlier")}
          </Button>
        </div>
      )}
    </div>
  );
}

function Entry({ entry }: { entry: LedgerEntry }) {
  const { t } = useTranslation();
  const { at, amount, balance, grantor, note, agent, agentName, model, tokens, estimated } = entry;
  const details = [
    formatMoment(at),
    note,
    agent && agentName && starterText(agent, "name", agentName),
    tokens && t(estimated ? "credits.aboutTokens" : "credits.tokens", { tokens }),
  ];
  return (
    <li className="flex gap-3 border-b py-1.5 last:border-0">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p>{grantor ? t(amount > 0 ? "credits.grantedBy" : "credits.takenBy", { name: grantor }) : model}</p>
        <p className="text-muted text-xs">{details.filter(Boolean).join(" · ")}</p>
      </div>
      <div className="text-right tabular-nums">
        <p className={amount > 0 ? "text-success" : ""}>{formatCredits(amount, "always")}</p>
        <p className="text-muted text-xs">{t("credits.left", { amount: formatCredits(balance) })}</p>
      </div>
    </li>
  );
}
