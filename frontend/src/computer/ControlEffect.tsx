import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Call } from "../api/api.gen";
import { fileAddress } from "../app/files";
import { Arguments, argumentsOf, Rows } from "../approvals/Arguments";
import { plainly } from "../approvals/plainly";
import type { en } from "../i18n/en";
import { usePane } from "../timeline/open";

/** The runtime has checked these against the tool's schema. */
interface Request {
  button?: "left" | "right";
  direction?: keyof typeof en.control.directions;
  count?: number;
  text?: string;
  keys?: string[];
}

function cautionOf(target = "{}"): keyof typeof en.control.cautions | undefined {
  try {
    return JSON.parse(target).caution;
  } catch {
    return undefined;
  }
}

/** What a call does on the desktop, and to which window. */
export function ControlEffect({ call, conversation }: { call: Call; conversation?: string }) {
  const { t } = useTranslation();
  const shown = usePane((timeline) => timeline.id);
  const [lost, setLost] = useState(false);
  const [large, setLarge] = useState(false);
  const request: Request | undefined = argumentsOf(call);
  if (!request || !call.effect) return <Arguments call={call} />;
  const { application = "", window = "", action, reason = "", picture, target } = call.effect;
  const { button = "left", direction, count = 1, text, keys } = request;
  const caution = cautionOf(target);
  const kind = (action === "click" ? button : action) as keyof typeof en.control.actions;
  const does = t(`control.actions.${kind}`, { direction: direction && t(`control.directions.${direction}`) });
  const entered = plainly(text ?? (Array.isArray(keys) ? keys.join("  ") : ""));
  const written = <code className="text-xs">{entered}</code>;
  const secret = caution === "password" || caution === "nearPassword" || caution === "manager";
  const rows: [string, ReactNode][] = [
    [t("control.application"), application && <strong className="font-medium">{plainly(application)}</strong>],
    [t("control.window"), plainly(window)],
    [t("control.action"), count > 1 ? `${does} ×${count}` : does],
    [
      t(keys ? "control.keys" : "control.text"),
      entered && secret && call.state !== "waiting" ? (
        <details>
          <summary className="text-muted">{t("control.reveal")}</summary>
          {written}
        </details>
      ) : (
        entered && written
      ),
    ],
    [t("effect.reason"), plainly(reason)],
  ];
  return (
    <div className="flex flex-col gap-2">
      <Rows rows={rows.filter(([, value]) => value)} />
      {caution && call.state === "waiting" && <p className="text-warning">{t(`control.cautions.${caution}`)}</p>}
      {picture && !lost && (
        <button
          type="button"
          aria-expanded={large}
          className={`rounded-lg bg-hover ${large ? "cursor-zoom-out" : "cursor-zoom-in"}`}
          onClick={() => setLarge(!large)}
        >
          <img
            src={fileAddress(conversation ?? shown, picture)}
            alt={t("control.picture", { application })}
            className={`w-full rounded-lg object-scale-down ${large ? "" : "h-[min(18rem,25vh)]"}`}
            onError={() => setLost(true)}
          />
        </button>
      )}
    </div>
  );
}
