import { Minus, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Settings } from "../api/api.gen";
import { type choices, prefer, usePreferences, zoomBy } from "../app/preferences";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { FaultMessage } from "../ui/FaultMessage";
import { Segmented } from "../ui/Segmented";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";

const loadSettings = () => api.Settings.Get();
const loadAbout = () => api.System.About();

/** The runtime's settings, with a way to change some of them. */
function useSettings() {
  const loaded = useLoaded(loadSettings);
  const [saved, setSaved] = useState<Settings>();
  const { fault, run } = useAction();
  const settings = saved ?? loaded;
  const save = (change: Partial<Settings>) =>
    run(async () => {
      const next = { ...(await loadSettings()), ...change };
      await api.Settings.Save(next);
      setSaved(next);
    });
  return { settings, save, fault };
}

function Row({ label, hint, children }: { label: string; hint?: string; children?: ReactNode }) {
  return (
    <div className="flex min-h-14 flex-wrap items-center justify-between gap-x-6 gap-y-2 border-b py-3 last:border-0">
      <div className="min-w-32 flex-1">
        <p className="font-medium">{label}</p>
        {hint && <p className="wrap-anywhere text-muted text-xs">{hint}</p>}
      </div>
      {children}
    </div>
  );
}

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
      <ProxyRow />
    </>
  );
}

function ProxyRow() {
  const { t } = useTranslation();
  const { settings, save, fault } = useSettings();
  const [typed, setTyped] = useState<string>();
  if (!settings) return null;
  const proxy = typed ?? settings.proxy;
  return (
    <Row label={t("settings.proxy")} hint={t("settings.proxyHint")}>
      <form
        className="flex w-full flex-wrap gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          save({ proxy: proxy.trim() });
        }}
      >
        <input
          className="field w-0! flex-1"
          aria-label={t("settings.proxy")}
          placeholder="http://proxy.example:3128"
          spellCheck={false}
          value={proxy}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" aria-disabled={proxy.trim() === settings.proxy}>
          {t("save")}
        </Button>
        {fault && (
          <div className="w-full">
            <FaultMessage fault={fault} />
          </div>
        )}
      </form>
    </Row>
  );
}

export function Chat() {
  const { t } = useTranslation();
  const { settings, save, fault } = useSettings();
  return (
    <>
      <Choice name="sendKey" hint={t("settings.sendKeyHint")} labels={{ enter: "Enter", shiftEnter: "Shift+Enter" }} />
      {settings && (
        <Row label={t("settings.titles")} hint={t("settings.titlesHint")}>
          <Segmented
            label={t("settings.titles")}
            value={settings.modelTitles ? "model" : "words"}
            options={[
              { value: "model", label: t("settings.byModel") },
              { value: "words", label: t("settings.firstWords") },
            ]}
            onChange={(next) => save({ modelTitles: next === "model" })}
          />
        </Row>
      )}
      {fault && <FaultMessage fault={fault} />}
    </>
  );
}

export function About() {
  const { t } = useTranslation();
  const about = useLoaded(loadAbout);
  if (!about) return null;
  return (
    <>
      <Row label="Parley" hint={about.version} />
      {(["data", "config", "state"] as const).map((folder) => (
        <Row key={folder} label={t(`settings.folders.${folder}`)} hint={about.paths[folder]}>
          <CopyButton text={about.paths[folder]} />
        </Row>
      ))}
    </>
  );
}
