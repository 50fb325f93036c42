import { Ban, Check, CircleAlert, CircleHelp, Hourglass, LoaderCircle, type LucideIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CallState } from "../api/api.gen";
import { argumentsOf } from "../approvals/Arguments";
import { Card } from "../approvals/Card";
import { Effect } from "../approvals/Effect";
import { plainly } from "../approvals/plainly";
import { Output } from "../ui/Output";
import { Fold } from "./Fold";
import type { ItemProps } from "./items";
import { Files, Sources } from "./Returned";
import { toolName } from "./toolNames";

export const callLooks: Record<CallState, [LucideIcon, string]> = {
  waiting: [Hourglass, "text-warning"],
  allowed: [LoaderCircle, "animate-spin text-accent"],
  running: [LoaderCircle, "animate-spin text-accent"],
  done: [Check, ""],
  failed: [CircleAlert, "text-danger"],
  missing: [CircleAlert, "text-danger"],
  denied: [Ban, ""],
  cancelled: [Ban, ""],
  ended: [Ban, ""],
  unknown: [CircleHelp, "text-warning"],
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's sequences start with one
const withoutColours = (output: string) => output.replace(/\u001b\[[\d;?]*[A-Za-z]/g, "");

export function ToolCall({ item, partner }: ItemProps) {
  const { t } = useTranslation();
  const { call, text, files = [], links } = item;
  // Its card stands in for it.
  if (!call || call.state === "waiting") return null;
  // So do the plan and the form that these made.
  if (call.state === "done" && !call.effect && (call.tool === "update_plan" || call.tool === "ask_user")) return null;
  const expired = partner?.card?.answer === "expired";
  const [Icon, colour] = callLooks[call.state];
  const { summary, exit, events } = call.effect ?? {};
  const figures = [exit !== undefined && t("effect.exit", { exit }), events && t("effect.events", { count: events })]
    .filter(Boolean)
    .join(" · ");
  const tool = plainly(toolName(call));
  // Work has many calls, and the icon says enough of one that went well.
  const terse = (call.effect || item.values?.step) && call.state === "done";
  const fields = argumentsOf(call) ?? {};
  // What was to be typed may be a password, also when the call was refused before it had a summary.
  const telling = !call.server && /^(computer_|browser_type)/.test(call.tool) ? [fields.reason] : Object.values(fields);
  const gist = summary || telling.find((value) => typeof value === "string");
  return (
    <div data-kind="tool" data-state={call.state} className="flex flex-col gap-2">
      <Fold
        icon={<Icon className={`size-3.5 ${colour}`} />}
        label={() => (terse ? tool : t(`tool.${expired ? "expired" : call.state}`, { tool }))}
        aside={
          <>
            {gist && <span className="truncate text-xs">{plainly(gist.slice(0, 200))}</span>}
            {figures && <span className={`shrink-0 text-xs ${exit ? "text-danger" : ""}`}>{figures}</span>}
          </>
        }
      >
        <div className="flex flex-col gap-2 text-ui">
          <Effect call={call} />
          {text && call.state !== "running" && <Output text={withoutColours(text)} />}
          {figures && <p className="text-xs">{figures}</p>}
          {call.whole && <Files files={[call.whole]} />}
          {links && <Sources links={links} />}
        </div>
      </Fold>
      {text && call.state === "running" && (
        <Output text={withoutColours(text.slice(-2000)).trimEnd().split("\n").slice(-8).join("\n")} />
      )}
      {files.length > 0 && <Files files={files} />}
    </div>
  );
}

/** Once it is answered, its call's row tells the rest. */
export function Approval({ item: { id, card }, partner }: ItemProps) {
  const call = partner?.call;
  return card?.answer === "waiting" && call && <Card id={id} call={call} card={card} />;
}
