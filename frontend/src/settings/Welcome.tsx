import { Import, KeyRound, Laptop, type LucideIcon, SquareTerminal } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { focusComposer, openDialog } from "../app/navigation";
import { KnownAgentRow, useKnownAgents } from "../coding/KnownAgents";
import { openImport } from "../history/open";
import { Button } from "../ui/Button";
import { useLoaded } from "../ui/useLoaded";
import { LocalModel } from "./LocalModel";
import { ProviderForm } from "./ProviderForm";
import { useProviders } from "./stored";

const loadRejected = () => api.Providers.Rejected();

/** The first run, when no key and no local server was found. */
export function Welcome() {
  const { t } = useTranslation();
  const rejected = useLoaded(loadRejected)?.join(", ");
  const empty = useProviders()
    ?.map(({ name }) => name)
    .join(", ");
  const present = useKnownAgents().filter((known) => known.present);
  // However a model comes, the next thing to do is to type.
  useEffect(() => focusComposer, []);
  return (
    <div className="flex h-full overflow-y-auto">
      <div className="column @container m-auto pb-6">
        <h1 className="font-semibold text-2xl tracking-tight">{t("welcome.title")}</h1>
        <p className="mt-1 text-muted text-sm">
          {t(empty ? "welcome.noModels" : rejected ? "welcome.rejected" : "welcome.lead", { names: empty || rejected })}
        </p>
        {present.length > 0 && (
          <div className="mt-6">
            <Card icon={SquareTerminal} title={t("coding.yours")} lead={t("coding.knownLead")}>
              {present.map((known) => (
                <KnownAgentRow key={known.id} known={known} onAdded={focusComposer} />
              ))}
            </Card>
          </div>
        )}
        <div className="mt-6 grid @xl:grid-cols-2 grid-cols-1 gap-4">
          <Card icon={KeyRound} title={t("welcome.key")} lead={t("welcome.keyLead")}>
            <ProviderForm onDone={focusComposer} />
          </Card>
          <Card icon={Laptop} title={t("local.title")} lead={t("local.lead")}>
            <LocalModel />
          </Card>
        </div>
        {present.length === 0 && (
          <Strip icon={SquareTerminal} title={t("coding.instead")} lead={t("coding.insteadLead")}>
            <Button onClick={() => openDialog({ name: "coder" })}>{t("coding.addOne")}</Button>
          </Strip>
        )}
        <Strip icon={Import} title={t("history.welcome")} lead={t("history.welcomeLead")}>
          <Button onClick={() => openImport()}>{t("history.open")}</Button>
        </Strip>
      </div>
    </div>
  );
}

interface Way {
  icon: LucideIcon;
  title: string;
  lead: string;
  children: ReactNode;
}

function Card({ children, ...heading }: Way) {
  return (
    <section className="rounded-xl border p-4">
      <Heading {...heading} className="mb-4" />
      {children}
    </section>
  );
}

function Strip({ children, ...heading }: Way) {
  return (
    <section className="mt-4 flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl border px-4 py-3">
      <Heading {...heading} className="min-w-56 flex-1" />
      {children}
    </section>
  );
}

function Heading({ icon: Icon, title, lead, className }: Omit<Way, "children"> & { className: string }) {
  return (
    <div className={className}>
      <h2 className="flex items-center gap-2 font-semibold text-sm">
        <Icon className="text-accent" />
        {title}
      </h2>
      <p className="mt-1 text-muted">{lead}</p>
    </div>
  );
}
