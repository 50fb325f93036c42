import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { PhoneCode } from "../api/api.gen";
import { formatSpan } from "../i18n/format";
import { Row } from "../settings/Row";
import { Button } from "../ui/Button";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { useNow } from "../ui/useNow";
import { useAddress, useMySignIns } from "./status";

interface Shown {
  code: PhoneCode;
  /** The devices that were signed in already. */
  earlier: string[];
}

export function Phone(props: { fingerprint?: string }) {
  const { t } = useTranslation();
  const { run, busy, fault } = useAction();
  const devices = useMySignIns()?.devices ?? [];
  const origin = useAddress()?.origin;
  const [shown, setShown] = useState<Shown>();
  const current = shown?.code.link.url.startsWith(`${origin}/`) ? shown : undefined;
  const fingerprint = props.fingerprint ?? current?.code.fingerprint;
  const used = current && devices.some(({ id }) => !current.earlier.includes(id));
  async function show() {
    const earlier = (await api.SignIns.Mine()).devices.map(({ id }) => id);
    setShown({ earlier, code: await api.SignIns.Pair() });
  }
  return (
    <Row label={t("serving.phone")} hint={t("serving.phoneHint")}>
      <Button aria-disabled={busy} onClick={() => run(show)}>
        {t(current ? "serving.newCode" : "serving.showCode")}
      </Button>
      <div className="flex w-full flex-col gap-3 empty:hidden">
        {fault && <FaultMessage fault={fault} />}
        {used && (
          <p role="status" className="flex items-center gap-2 text-success">
            <CircleCheck /> {t("serving.paired")}
          </p>
        )}
        {current && !used && <Code code={current.code} selfSigned={!!fingerprint} />}
        {fingerprint && (
          <p className="text-muted text-xs">
            {t("serving.fingerprint")}
            <span className="block select-text break-all font-mono text-ink">{fingerprint}</span>
          </p>
        )}
      </div>
    </Row>
  );
}

function Code({ code, selfSigned }: { code: PhoneCode; selfSigned: boolean }) {
  const { t } = useTranslation();
  const left = code.link.expiresAt - useNow();
  if (left <= 0) return <p role="status">{t("serving.codeExpired")}</p>;
  return (
    <div className="flex flex-wrap items-center gap-4 rounded-lg bg-panel p-3">
      <img src={code.image} alt={t("serving.code")} className="size-44 rounded-md" />
      <div className="flex min-w-48 flex-1 flex-col gap-2">
        <p>{t("serving.scan")}</p>
        {selfSigned && <p>{t("serving.scanWarning")}</p>}
        <p className="text-muted text-xs tabular-nums">{t("serving.codeLeft", { time: formatSpan(left) })}</p>
      </div>
    </div>
  );
}
