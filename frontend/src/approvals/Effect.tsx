import { useTranslation } from "react-i18next";
import type { Call } from "../api/api.gen";
import { PageEffect } from "../browsing/PageEffect";
import { FileDiff } from "../changes/DiffLines";
import { ControlEffect } from "../computer/ControlEffect";
import { Arguments, argumentsOf, Rows } from "./Arguments";
import { plainly } from "./plainly";

/** A chat agent's arguments are kept as it wrote them, since they are run and sent back to it. */
function masked(call: Call): Call {
  const fields = call.tool === "run_command" && argumentsOf(call);
  return fields ? { ...call, arguments: JSON.stringify({ ...fields, command: call.effect?.command }) } : call;
}

/** What a call does: its command or its diffs where those are known, and otherwise its arguments. */
export function Effect({ call, conversation }: { call: Call; conversation?: string }) {
  const { t } = useTranslation();
  if (!call.effect) return <Arguments call={call} />;
  if (call.effect.kind === "browse") return <PageEffect call={call} />;
  if (call.effect.kind === "control") return <ControlEffect call={call} conversation={conversation} />;
  const { reason, command, folder, env = {}, diffs = [], lasting } = call.effect;
  const variables = Object.entries(env)
    .map(([name, value]) => `${name}=${value}`)
    .join("\n");
  const rows = Object.entries({ reason, command, folder, variables })
    .filter(([, value]) => value)
    .map(([name, value = ""]): [string, React.ReactNode] => [
      t(`effect.${name as "reason" | "command" | "folder" | "variables"}`),
      name === "reason" ? plainly(value) : <code className="text-xs">{plainly(value)}</code>,
    ]);
  const hasArguments = call.arguments && Object.keys(argumentsOf(call) ?? { any: true }).length > 0;
  return (
    <div className="flex flex-col gap-2">
      {lasting && <p className="font-medium">{t("effect.lasting")}</p>}
      {rows.length > 0 && <Rows rows={rows} />}
      {diffs.map((diff) => (
        <FileDiff key={diff.path + diff.patch} diff={diff} />
      ))}
      {hasArguments && !command && !diffs.length && <Arguments call={call} />}
      {hasArguments && (command || diffs.length > 0) && (
        <details className="text-xs">
          <summary className="text-muted">{t("effect.arguments")}</summary>
          <Arguments call={masked(call)} />
        </details>
      )}
    </div>
  );
}
