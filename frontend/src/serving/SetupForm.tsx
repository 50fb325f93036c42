import { useEffect, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, nativeWindow } from "../api/api";
import type { ServingSetup, ServingStatus } from "../api/api.gen";
import { Form } from "../ui/Form";
import { Section, TextField, Tick } from "../ui/fields";
import { type Draft, draftOf, setupOf, usualHost, ways } from "./ways";

export function SetupForm({ status }: { status: ServingStatus }) {
  const { t } = useTranslation();
  const group = useId();
  const [draft, setDraft] = useState(() => draftOf(status.setup));
  const saved = JSON.stringify(status.setup);
  useEffect(() => setDraft(draftOf(JSON.parse(saved) as ServingSetup)), [saved]);

  const { way } = draft;
  const field = (name: Exclude<keyof Draft, "way">) => ({
    label: t(`serving.fields.${name}`),
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  return (
    <Section title={t("serving.reach")} lead={!nativeWindow && status.listening ? t("serving.moveWarning") : undefined}>
      <Form
        submit={t("serving.apply")}
        done={t(status.on ? "serving.applied" : "serving.savedForLater")}
        disabled={way === "certificate" ? !draft.certificate || !draft.key : way === "proxy" && !draft.origin}
        act={() => api.Serving.SetUp(setupOf(draft))}
      >
        <div role="radiogroup" aria-label={t("serving.reach")}>
          {ways.map((each) => (
            <Tick
              key={each}
              radio={group}
              checked={each === way}
              label={t(`serving.ways.${each}`)}
              hint={t(`serving.wayHints.${each}`)}
              onChange={() => setDraft({ ...draft, way: each, host: usualHost(each) })}
            />
          ))}
        </div>
        {way === "certificate" && (
          <div className="flex gap-3 max-sm:flex-col">
            <TextField {...field("certificate")} placeholder="/etc/ssl/parley/fullchain.pem" />
            <TextField {...field("key")} placeholder="/etc/ssl/parley/privkey.pem" />
          </div>
        )}
        {way !== "local" && (
          <TextField
            {...field("origin")}
            placeholder="https://parley.example.com"
            hint={t(way === "proxy" ? "serving.originOfProxy" : "serving.originOptional")}
          />
        )}
        <div className="flex gap-3">
          {way !== "local" && <TextField {...field("host")} hint={t("serving.hostHint")} />}
          <div className="w-24">
            <TextField {...field("port")} />
          </div>
        </div>
      </Form>
    </Section>
  );
}
