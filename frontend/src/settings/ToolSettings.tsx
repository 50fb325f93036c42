import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Mail, MailSecurity, SearchService, SearchSettings, Settings } from "../api/api.gen";
import { Form } from "../ui/Form";
import { Field, Section, TextField } from "../ui/fields";
import { Select } from "../ui/Select";
import { changeSettings, useBuiltIn, useSettings } from "./stored";

export function ToolSettings() {
  const settings = useSettings();
  const builtIn = useBuiltIn();
  if (!settings || !builtIn) return null;
  const hasSecret = (name: string) => builtIn.some(({ spec, hasSecret }) => spec.name === name && hasSecret);
  return (
    <div className="divide-y">
      <Search saved={settings.tools.search} hasKey={hasSecret("web_search")} />
      <Email saved={settings.tools.mail} hasPassword={hasSecret("send_email")} />
      <Guards saved={settings} />
      <Programs saved={settings} />
    </div>
  );
}

/** Saves a service, then its secret, which belongs to the address just saved, and tries it. */
async function saveService(tool: string, part: Partial<Settings["tools"]>, inUse: boolean, secret: string) {
  await changeSettings(({ tools }) => ({ tools: { ...tools, ...part } }));
  if (inUse && secret) await api.Tools.SetSecret({ tool, value: secret });
  if (inUse) await api.Tools.Test({ id: tool });
}

function Search({ saved, hasKey }: { saved: SearchSettings; hasKey: boolean }) {
  const { t } = useTranslation();
  const [search, setSearch] = useState(saved);
  const [key, setKey] = useState("");
  return (
    <Section title={t("builtIn.web_search.title")} lead={t("tools.searchLead")}>
      <Form
        submit={t("tools.saveAndTry")}
        done={t(search.service ? "tools.works" : "saved")}
        act={() => saveService("web_search", { search }, !!search.service, key)}
      >
        <Field label={t("tools.service")}>
          <Select
            value={search.service}
            onChange={({ target }) => setSearch({ service: target.value as SearchService, url: "" })}
          >
            <option value="">{t("projects.none")}</option>
            <option value="brave">Brave Search</option>
            <option value="tavily">Tavily</option>
            <option value="searxng">SearXNG</option>
          </Select>
        </Field>
        {search.service === "searxng" ? (
          <TextField label={t("providers.url")} value={search.url} onChange={(url) => setSearch({ ...search, url })} />
        ) : (
          search.service && (
            <TextField
              secret
              label={t("providers.key")}
              placeholder={hasKey ? t("providers.keepKey") : ""}
              value={key}
              onChange={setKey}
            />
          )
        )}
      </Form>
    </Section>
  );
}

function Email({ saved, hasPassword }: { saved: Mail; hasPassword: boolean }) {
  const { t } = useTranslation();
  const [mail, setMail] = useState(saved);
  const [password, setPassword] = useState("");
  const text = (field: "host" | "user" | "from") => ({
    label: t(`tools.${field}`),
    value: mail[field],
    onChange: (value: string) => setMail({ ...mail, [field]: value }),
  });
  return (
    <Section title={t("builtIn.send_email.title")} lead={t("tools.mailLead")}>
      <Form
        submit={t("tools.saveAndTry")}
        done={t(mail.host ? "tools.works" : "saved")}
        act={() => saveService("send_email", { mail }, !!mail.host, password)}
      >
        <TextField {...text("host")} placeholder="smtp.example.com" />
        <div className="flex gap-3">
          <TextField
            label={t("tools.port")}
            value={String(mail.port || "")}
            onChange={(port) => setMail({ ...mail, port: Number(port.replace(/\D/g, "").slice(0, 5)) })}
          />
          <Field label={t("tools.security")}>
            <Select
              value={mail.security}
              onChange={({ target }) => setMail({ ...mail, security: target.value as MailSecurity })}
            >
              <option value="starttls">STARTTLS</option>
              <option value="tls">TLS</option>
              <option value="plain">{t("tools.plain")}</option>
            </Select>
          </Field>
        </div>
        <div className="flex gap-3">
          <TextField {...text("user")} />
          <TextField
            secret
            label={t("tools.password")}
            placeholder={hasPassword ? t("saved") : ""}
            value={password}
            onChange={setPassword}
          />
        </div>
        <TextField {...text("from")} />
      </Form>
    </Section>
  );
}

function Guards({ saved }: { saved: Settings }) {
  const { t } = useTranslation();
  const [hosts, setHosts] = useState(saved.tools.allowedHosts.join(", "));
  const [hours, setHours] = useState(String(saved.approvalHours));
  const save = () =>
    changeSettings(({ tools }) => ({
      approvalHours: Number(hours) || 0,
      tools: { ...tools, allowedHosts: hosts.split(/[\s,，]+/).filter(Boolean) },
    }));
  return (
    <Section title={t("tools.guards")}>
      <Form submit={t("save")} done={t("saved")} act={save}>
        <TextField
          label={t("tools.hosts")}
          hint={t("tools.hostsHint")}
          placeholder="wiki.lan, localhost:3000"
          value={hosts}
          onChange={setHosts}
        />
        <TextField label={t("tools.hours")} value={hours} onChange={setHours} />
      </Form>
    </Section>
  );
}

function Programs({ saved }: { saved: Settings }) {
  const { t } = useTranslation();
  const [editor, setEditor] = useState(saved.editor);
  const [terminal, setTerminal] = useState(saved.terminal);
  return (
    <Section title={t("tools.programs")} lead={t("tools.programHint")}>
      <Form submit={t("save")} done={t("saved")} act={() => changeSettings(() => ({ editor, terminal }))}>
        <TextField label={t("tools.editor")} placeholder="code" value={editor} onChange={setEditor} />
        <TextField label={t("tools.terminal")} value={terminal} onChange={setTerminal} />
      </Form>
    </Section>
  );
}
