import { Minus, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { BrowserNotifications } from "../app/BrowserNotifications";
import { type choices, prefer, usePreferences, zoomBy } from "../app/preferences";
import { useAdmin } from "../people/me";
import { TaskSettings } from "../task/Budget";
import { IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Form } from "../ui/Form";
import { Section, TextField, Tick } from "../ui/fields";
import { Segmented } from "../ui/Segmented";
import { report } from "../ui/toasts";
import { useLoaded } from "../ui/useLoaded";
import { Diagnosis } from "./Diagnosis";
import { Row } from "./Row";
import { changeSettings, useSettings } from "./stored";

const loadAbout = () => api.System.About();

type Chosen = "theme" | "language" | "sendKey";

function Choice<Name extends Chosen>(props: {
  name: Name;
  labels: Record<(typeof choices)[Name][number], string>;
  hint?: string;
}) {
  const { t } = useTranslation();
  const value = usePreferences<string>((preferences) => preferences[props.name]);
  const name: Chosen = props.name;
  const label = t(`settings.${name}`);
  return (
    <Row label={label} hint={props.hint}>
      <Segmented
        label={label}
        value={value}
        options={Object.entries<string>(props.labels).map(([value, label]) => ({ value, label }))}
        onChange={(next) => prefer({ [props.name]: next })}
      />
    </Row>
  );
}

export function General() {
  const { t } = useTranslation();
  const admin = useAdmin();
  const zoom = usePreferences((preferences) => preferences.zoom);
  const system = t("settings.system");
  return (
    <>
      <Choice name="theme" labels={{ system, light: t("settings.light"), dark: t("settings.dark") }} />
      <Choice name="language" labels={{ system, en: "English", "zh-TW": "繁體中文" }} />
      <Row label={t("settings.zoom")}>
        <div className="flex items-center">
          <IconButton icon={Minus} look="plain" label={t("shortcuts.zoomOut")} onClick={() => zoomBy(-1)} />
          <output className="w-14 text-center tabular-nums">{zoom}%</output>
          <IconButton icon={Plus} look="plain" label={t("shortcuts.zoomIn")} onClick={() => zoomBy(1)} />
        </div>
      </Row>
      {admin && <ProxyRow />}
    </>
  );
}

function ProxyRow() {
  const { t } = useTranslation();
  const settings = useSettings();
  const [typed, setTyped] = useState<string>();
  if (!settings) return null;
  const proxy = typed ?? settings.proxy;
  return (
    <div className="py-3">
      <Form submit={t("save")} done={t("saved")} act={() => changeSettings(() => ({ proxy: proxy.trim() }))}>
        <TextField
          label={t("settings.proxy")}
          hint={t("settings.proxyHint")}
          placeholder="http://proxy.example:3128"
          value={proxy}
          onChange={setTyped}
        />
      </Form>
    </div>
  );
}

export function Chat() {
  const { t } = useTranslation();
  const admin = useAdmin();
  const settings = useSettings();
  return (
    <>
      <Choice name="sendKey" hint={t("settings.sendKeyHint")} labels={{ enter: "Enter", shiftEnter: "Shift+Enter" }} />
      {settings && admin && (
        <Row label={t("settings.titles")} hint={t("settings.titlesHint")}>
          <Segmented
            label={t("settings.titles")}
            value={settings.modelTitles ? "model" : "words"}
            options={[
              { value: "model", label: t("settings.byModel") },
              { value: "words", label: t("settings.firstWords") },
            ]}
            onChange={(next) => changeSettings(() => ({ modelTitles: next === "model" })).catch(report)}
          />
        </Row>
      )}
      {settings && (
        <Section title={t("notifications.title")} lead={t("notifications.lead")}>
          <div>
            {(["finished", "failed", "waiting"] as const).map((kind) => (
              <Tick
                key={kind}
                label={t(`notifications.${kind}`)}
                checked={settings.notifications[kind]}
                onChange={(on) =>
                  changeSettings(({ notifications }) => ({ notifications: { ...notifications, [kind]: on } })).catch(
                    report,
                  )
                }
              />
            ))}
          </div>
          <BrowserNotifications />
        </Section>
      )}
      {settings && admin && <TaskSettings tasks={settings.tasks} />}
    </>
  );
}

export function About() {
  const { t } = useTranslation();
  const admin = useAdmin();
  const about = useLoaded(loadAbout);
  if (!about) return null;
  return (
    <>
      <Row label="Parley" hint={about.version} />
      {admin &&
        (["data", "config", "state"] as const).map((folder) => (
          <Row key={folder} label={t(`settings.folders.${folder}`)} hint={about.paths[folder]}>
            <CopyButton text={about.paths[folder]} />
          </Row>
        ))}
      {admin && <Diagnosis />}
    </>
  );
}
