import { Circle, CircleCheck, CircleDot, ClipboardList, Target } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Step } from "../api/api.gen";
import { Rows } from "../approvals/Arguments";
import { FormCard } from "../approvals/FormCard";
import { Fold } from "./Fold";
import type { ItemProps } from "./items";

const stepIcons = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };
const stepColours = { pending: "text-muted", in_progress: "text-accent", completed: "text-success" };

export function Plan({ item: { id, steps = [] } }: ItemProps) {
  return <Steps steps={steps} item={id} />;
}

export function Steps({ steps, item }: { steps: Step[]; item?: string }) {
  const { t } = useTranslation();
  if (!steps.length) return null;
  return (
    <div data-kind="plan" className="rounded-lg border px-3 py-2">
      <p className="pb-1 font-medium">
        {t("work.plan", { done: steps.filter(({ state }) => state === "completed").length, all: steps.length })}
      </p>
      <ol data-item={item}>
        {steps.map(({ text, state }, i) => {
          const Icon = stepIcons[state] ?? Circle;
          return (
            <li key={i} className="wrap-anywhere flex gap-2 py-0.5">
              <Icon role="img" aria-label={t(`work.steps.${state}`)} className={`mt-0.5 ${stepColours[state]}`} />
              {text}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export function GoalChange({ item: { goal } }: ItemProps) {
  const { t } = useTranslation();
  return (
    goal && (
      <p data-kind="goal" className="wrap-anywhere flex gap-1.5 text-muted">
        <Target className="mt-0.5" />
        {[t(`goal.phases.${goal.phase}`), goal.objective].filter(Boolean).join(" · ")}
      </p>
    )
  );
}

export function FormItem({ item: { id, card } }: ItemProps) {
  const { t } = useTranslation();
  if (!card?.form) return null;
  if (card.answer === "waiting") return <FormCard id={id} form={card.form} />;
  const { message, fields, values } = card.form;
  return (
    <div data-kind="form">
      <Fold
        icon={<ClipboardList className="size-3.5" />}
        label={() => t(card.answer === "allowed" ? "form.answered" : "form.cancelled")}
        aside={<span className="truncate text-xs">{message}</span>}
      >
        <p className="whitespace-pre-wrap">{message}</p>
        <Rows rows={fields.map(({ name, title }) => [title, values?.[name]?.join(", ")])} />
      </Fold>
    </div>
  );
}
