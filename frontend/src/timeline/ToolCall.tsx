import { Ban, Check, CircleAlert, CircleHelp, Hourglass, LoaderCircle, type LucideIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { CallState } from "../api/api.gen";
import { Arguments, argumentsOf, plainly } from "../approvals/Arguments";
import { Card } from "../approvals/Card";
import { Output } from "../ui/Output";
import { Fold } from "./Fold";
import type { ItemProps } from "./items";
import { Files, Sources } from "./Returned";
import { toolName } from "./toolNames";

const looks: Record<CallState, [LucideIcon, string]> = {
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

export function ToolCall({ item, partner }: ItemProps) {
  const { t } = useTranslation();
  const { call, text, files = [], links } = item;
  // Its card stands in for it.
  if (!call || call.state === "waiting") return null;
  const expired = partner?.card?.answer === "expired";
  const [Icon, colour] = looks[call.state];
  const gist = Object.values(argumentsOf(call) ?? {}).find((value) => typeof value === "string");
  return (
    <div data-kind="tool" data-state={call.state} className="flex flex-col gap-2">
      <Fold
        icon={<Icon className={`size-3.5 ${colour}`} />}
        label={() => t(`tool.${expired ? "expired" : call.state}`, { tool: plainly(toolName(call)) })}
        aside={gist && <span className="truncate text-xs">{plainly(gist.slice(0, 200))}</span>}
      >
        <div className="flex flex-col gap-2 text-ui">
          <Arguments call={call} />
          {text && <Output text={text} />}
          {call.whole && <Files files={[call.whole]} />}
          {links && <Sources links={links} />}
        </div>
      </Fold>
      {files.length > 0 && <Files files={files} />}
    </div>
  );
}

/** Once it is answered, its call's row tells the rest. */
export function Approval({ item: { id, card }, partner }: ItemProps) {
  const call = partner?.call;
  return card?.answer === "waiting" && call && <Card id={id} call={call} expiresAt={card.expiresAt} />;
}
