import { Gauge } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Conversation, Tasks } from "../api/api.gen";
import { openDialog } from "../app/navigation";
import { formatPrice } from "../i18n/format";
import { useAdmin } from "../people/me";
import { changeSettings, useSettings } from "../settings/stored";
import { Button } from "../ui/Button";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Section, TextField, Tick } from "../ui/fields";

/** A task's budget, or before its first message the one that it will get. */
export function BudgetButton({ conversation, coding }: { conversation?: Conversation; coding: boolean }) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const usual = useSettings()?.tasks;
  const budget = (conversation ?? usual)?.budget;
  if (!budget) return null;
  const cost = formatPrice(budget.cost);
  const text = coding ? cost : t("task.budgetOf", { rounds: budget.rounds, cost });
  return (
    <Button
      look="quiet"
      aria-label={`${t("task.budget")}: ${text}`}
      data-tip={t("task.budget")}
      disabled={!conversation && !admin}
      className="h-7! gap-1! px-1.5! font-normal! text-xs"
      onClick={() =>
        openDialog(conversation ? { name: "budget", conversation, coding } : { name: "settings", tab: "chat" })
      }
    >
      <Gauge className="size-3.5" />
      {text}
    </Button>
  );
}

type Pace = Pick<Tasks, "budget" | "autoContinue">;

function usePace(start: Pace, coding: boolean) {
  const { t } = useTranslation();
  const [rounds, setRounds] = useState(String(start.budget.rounds));
  const [cost, setCost] = useState(String(start.budget.cost));
  const [autoContinue, setAutoContinue] = useState(start.autoContinue);
  const pace: Pace = { autoContinue, budget: { rounds: Math.round(Number(rounds)) || 0, cost: Number(cost) || 0 } };
  const fields = (
    <>
      {!coding && (
        <TextField label={t("task.rounds")} hint={t("task.roundsHint")} value={rounds} onChange={setRounds} />
      )}
      <TextField
        label={t("task.cost")}
        hint={t(coding ? "task.codingCostHint" : "task.costHint")}
        value={cost}
        onChange={setCost}
      />
      <Tick
        label={t("task.autoContinue")}
        hint={t("task.autoContinueHint")}
        checked={autoContinue}
        onChange={setAutoContinue}
      />
    </>
  );
  return { pace, fields };
}

export function BudgetDialog({ conversation, coding }: { conversation: Conversation; coding: boolean }) {
  const { t } = useTranslation();
  const { id, budget, autoContinue = false } = conversation;
  const { pace, fields } = usePace({ budget, autoContinue }, coding);
  return (
    <Dialog title={t("task.budget")} className="max-w-md">
      <div className="overflow-y-auto px-5 pb-5">
        <Form
          submit={t("save")}
          act={() => api.Conversations.Change({ id, ...pace }).then(closeDialog)}
          onCancel={closeDialog}
        >
          {fields}
        </Form>
      </div>
    </Dialog>
  );
}

export function TaskSettings({ tasks }: { tasks: Tasks }) {
  const { t } = useTranslation();
  const { pace, fields } = usePace(tasks, false);
  const [most, setMost] = useState(String(tasks.mostContinues));
  const save = () => changeSettings(() => ({ tasks: { ...pace, mostContinues: Math.round(Number(most)) || 0 } }));
  return (
    <Section title={t("task.settings")} lead={t("task.settingsLead")}>
      <Form submit={t("save")} act={save} done={t("saved")}>
        {fields}
        <TextField label={t("task.mostContinues")} value={most} onChange={setMost} />
      </Form>
    </Section>
  );
}
