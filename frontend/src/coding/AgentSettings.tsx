import { t } from "i18next";
import { Brain, Cpu, LoaderCircle, type LucideIcon, Settings2, Shield, UserRound } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Category, Choices, CodingAgent, Controls, Seating, Setting } from "../api/api.gen";
import { faultOf } from "../api/fault";
import { focusComposer } from "../app/navigation";
import { Button } from "../ui/Button";
import { Choose } from "../ui/Choose";
import { FaultMessage } from "../ui/FaultMessage";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { useSeat } from "../workspace/seat";

/** Has the agent started, and follows what it offers. What another agent offered is never shown meanwhile. */
export function useControls(seating: Seating | undefined, folder: string | undefined) {
  const [attempt, setAttempt] = useState(0);
  const asked = seating && JSON.stringify({ ...seating, folder, attempt });
  const load = useCallback(async () => {
    if (!asked) return undefined;
    const { site, agent, choices }: Seating = JSON.parse(asked);
    const failed = (thrown: unknown): Controls => ({ settings: [], commands: [], signIn: [], fault: faultOf(thrown) });
    return { agent, controls: await api.Coding.Controls({ site, agent, choices }).catch(failed) };
  }, [asked]);
  const loaded = useLoaded(load, "controls");
  const controls = loaded?.agent === seating?.agent ? loaded?.controls : undefined;
  useEffect(() => useSeat.setState({ controls }), [controls]);
  return { controls, reload: () => setAttempt(attempt + 1) };
}

const icons: Record<Category, LucideIcon> = { model: Cpu, depth: Brain, mode: Shield, other: Settings2 };

/** The one setting that is Parley's own, and so has its words. */
const approvals = "parley-approvals";

function translated(setting: Setting): Setting {
  if (setting.id !== approvals) return setting;
  const options = (["ask", "own"] as const).map((value) => ({
    value,
    name: t(`coding.approvals.${value}`),
    description: t(`coding.approvals.${value}Hint`),
  }));
  return { ...setting, name: t("coding.approvals.title"), options };
}

interface Props {
  coding: CodingAgent;
  controls?: Controls;
  starting: boolean;
  choices: Choices;
  pick(change: Partial<Choices>): void;
}

/** A coding agent's profile, and its own model, depth, mode and other settings. */
export function AgentSettings({ coding, controls, starting, choices, pick }: Props) {
  const { t } = useTranslation();
  const profiles = coding.profiles.map(({ name }) => name).filter(Boolean);
  const choose = (change: Partial<Choices>) => () => {
    pick(change);
    focusComposer();
  };
  const settings = Object.keys(icons).flatMap(
    (category) => controls?.settings.filter((setting) => setting.category === category).map(translated) ?? [],
  );
  return (
    <>
      {profiles.length > 0 && (
        <Choose
          icon={UserRound}
          label={t("coding.profile")}
          value={choices.profile || t("coding.ownSignIn")}
          items={["", ...profiles].map((profile) => ({
            label: profile || t("coding.ownSignIn"),
            checked: profile === (choices.profile ?? ""),
            run: choose({ profile }),
          }))}
        />
      )}
      {starting && !controls && (
        <span role="status" className="flex items-center gap-1 px-1.5 text-muted text-xs">
          <LoaderCircle className="size-3.5 animate-spin" />
          {t("coding.starting")}
        </span>
      )}
      {settings.map(({ id, name, category, value: usual, options }) => {
        const now =
          options.find(({ value }) => value === choices.settings?.[id]) ?? options.find(({ value }) => value === usual);
        return (
          <Choose
            key={id}
            icon={icons[category]}
            label={category === "other" || id === approvals ? name : t(`coding.${category}`)}
            value={now?.name ?? usual}
            items={options.map((option) => ({
              label: option.name,
              hint: option.description,
              checked: option === now,
              run: choose({ settings: { ...choices.settings, [id]: option.value } }),
            }))}
          />
        );
      })}
    </>
  );
}

/** Why the agent has no session, with its own ways to sign in. */
export function AgentTrouble({ seating, controls, reload }: { seating: Seating; controls?: Controls; reload(): void }) {
  const { t } = useTranslation();
  const action = useAction();
  const fault = action.fault ?? controls?.fault;
  if (!controls?.fault || !fault || fault.code === "disconnected") return null;
  const methods = controls.fault.code === "agent_sign_in" ? controls.signIn : [];
  return (
    <FaultMessage fault={fault}>
      {methods.map(({ id, name, description }) => (
        <Button
          key={id}
          look="primary"
          data-tip={description}
          aria-disabled={action.busy}
          onClick={() => action.run(() => api.Coding.SignIn({ seating, method: id }).then(reload))}
        >
          {name}
        </Button>
      ))}
      <Button onClick={() => action.run(async () => reload())}>{t("retry")}</Button>
      {action.busy && (
        <span role="status" className="self-center">
          {t("coding.signingIn")}
        </span>
      )}
    </FaultMessage>
  );
}
