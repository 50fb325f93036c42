import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Call } from "../api/api.gen";
import { useLoaded } from "../ui/useLoaded";
import { plainly } from "./plainly";

/** A call's arguments by name, or undefined where reading them as JavaScript values could change them. */
export function argumentsOf(call: Pick<Call, "arguments">): Record<string, unknown> | undefined {
  try {
    let exact = true;
    const parsed: unknown = JSON.parse(call.arguments, (_, value: unknown) => {
      if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) exact = false;
      return value;
    });
    return exact && Object.getPrototypeOf(parsed) === Object.prototype
      ? (parsed as Record<string, unknown>)
      : undefined;
  } catch {
    return undefined;
  }
}

const textOf = (value: unknown) => plainly(typeof value === "string" ? value : JSON.stringify(value, null, 2));

export function Rows({ rows }: { rows: [string, ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1">
      {rows.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="wrap-anywhere text-muted">{name}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

const loadSettings = () => api.Settings.Get();

function Email({ call, fields }: { call: Call; fields: Record<string, unknown> }) {
  const { t } = useTranslation();
  const account = useLoaded(loadSettings, "settings")?.tools.mail;
  const from = call.state === "waiting" ? account?.from || account?.user : "";
  const rows = (["from", "to", "cc", "bcc", "subject"] as const)
    .map((name): [string, string] => [
      t(`email.${name}`),
      [(name === "from" ? from : fields[name]) ?? []].flat().map(textOf).join(", "),
    ])
    .filter(([, value]) => value);
  return (
    <>
      <Rows rows={rows} />
      <p
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so that the recipients stay in sight
        tabIndex={0}
        className="wrap-anywhere mt-2.5 max-h-[30vh] overflow-y-auto whitespace-pre-wrap border-t pt-2.5 text-sm"
      >
        {textOf(fields.body ?? "")}
      </p>
    </>
  );
}

const views: Record<string, typeof Email> = { send_email: Email };

/** Exactly what a call does, whole: nothing is cut or folded. */
export function Arguments({ call }: { call: Call }) {
  const { t } = useTranslation();
  const fields = argumentsOf(call);
  if (!fields) return <pre className="wrap-anywhere whitespace-pre-wrap text-xs">{plainly(call.arguments)}</pre>;
  const View = Object.hasOwn(views, call.tool) && views[call.tool];
  if (View) return <View call={call} fields={fields} />;
  const rows = Object.entries(fields).map(([name, value]): [string, ReactNode] => [
    plainly(name),
    typeof value === "string" ? textOf(value) : <code className="text-xs">{textOf(value)}</code>,
  ]);
  return rows.length ? <Rows rows={rows} /> : <p className="text-muted">{t("tool.noArguments")}</p>;
}
