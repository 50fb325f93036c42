import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Call } from "../api/api.gen";
import { Arguments, argumentsOf, Rows } from "../approvals/Arguments";
import { plainly } from "../approvals/plainly";
import type { en } from "../i18n/en";

/** The runtime has checked these against the tool's schema. */
interface Request {
  text?: string;
  submit?: boolean;
  confirm?: boolean;
}

/** The element that a call is about, or whether its address is a private one. */
interface Target {
  kind?: keyof typeof en.page.kinds;
  name?: string;
  leadsTo?: string;
  private?: boolean;
}

function targetOf(target = "{}"): Target {
  try {
    return JSON.parse(target) ?? {};
  } catch {
    return {};
  }
}

/** The host stands out, since it is what a yes is for. */
function Address({ address }: { address: string }) {
  const [, scheme, host, rest] = /^(https?:\/\/)([^/?#]+)(.*)$/s.exec(address) ?? ["", "", "", address];
  return (
    <span dir="ltr">
      {scheme}
      <strong className="font-semibold">{plainly(host ?? "")}</strong>
      {plainly(rest ?? "")}
    </span>
  );
}

/** What a call does in the browser, and on which page. */
export function PageEffect({ call }: { call: Call }) {
  const { t } = useTranslation();
  const request: Request | undefined = argumentsOf(call);
  if (!request || !call.effect?.address) return <Arguments call={call} />;
  const { kind, name, leadsTo, private: isPrivate } = targetOf(call.effect.target);
  const { text, submit, confirm } = request;
  const waiting = call.state === "waiting";
  const written = text ? <code className="text-xs">{plainly(text)}</code> : text === "" && t("page.emptied");
  const rows: [string, ReactNode][] = [
    [t(kind ? "page.page" : "page.address"), <Address key="address" address={call.effect.address} />],
    [
      kind ? t(`page.kinds.${kind}`) : "",
      kind && (name ? <strong className="font-semibold">{plainly(name)}</strong> : t("page.unnamed")),
    ],
    [
      t("page.text"),
      text && kind === "password" && !waiting ? (
        <details>
          <summary className="text-muted">{t("page.reveal")}</summary>
          {written}
        </details>
      ) : (
        written
      ),
    ],
    [t("page.afterwards"), (submit && t("page.submit")) || (confirm && t("page.confirm"))],
    [t("page.leadsTo"), leadsTo && (text === undefined || submit) && <Address key="leadsTo" address={leadsTo} />],
  ];
  return (
    <div className="flex flex-col gap-2">
      <Rows rows={rows.filter(([, value]) => value)} />
      {waiting && isPrivate && <p className="text-warning">{t("page.private")}</p>}
      {waiting && kind === "password" && <p className="text-warning">{t("page.password")}</p>}
    </div>
  );
}
