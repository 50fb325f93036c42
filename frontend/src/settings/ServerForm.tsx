import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import type { Server, ServerDraft } from "../api/api.gen";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { blanks, linesOf, pairsOf } from "../ui/pairs";
import { Segmented } from "../ui/Segmented";

export function ServerForm({ server, onDone }: { server?: Server; onDone(): void }) {
  const { t } = useTranslation();
  const [way, setWay] = useState<"command" | "url" | "json">(server?.url ? "url" : "command");
  const [form, setForm] = useState({
    name: "",
    program: server?.command[0] ?? "",
    args: server?.command.slice(1).join("\n") ?? "",
    env: blanks(server?.envNames),
    url: server?.url ?? "",
    headers: blanks(server?.headerNames),
    json: "",
  });
  // What a paste has added so far, so that trying again after an error does not trip over it.
  const [added] = useState(() => new Set<string>());
  const field = (name: keyof typeof form) => ({
    label: t(`servers.fields.${name}`),
    value: form[name],
    onChange: (value: string) => setForm({ ...form, [name]: value }),
  });

  async function save() {
    const name = server?.name ?? form.name;
    const typed: ServerDraft =
      way === "url"
        ? { name, url: form.url, headers: pairsOf(form.headers), transport: server?.url ? server.transport : undefined }
        : { name, command: [form.program.trim(), ...linesOf(form.args)], env: pairsOf(form.env), dir: server?.dir };
    if (server) await api.Servers.Update({ id: server.id, draft: typed });
    else {
      const failures: unknown[] = [];
      for (const draft of way === "json" ? await api.Servers.Parse({ text: form.json }) : [typed]) {
        if (added.has(draft.name)) continue;
        // One that is refused does not keep the others out.
        await api.Servers.Add({ ...draft, name: draft.name || name }).then(
          (saved) => added.add(saved.name),
          (thrown) => failures.push(thrown),
        );
      }
      if (failures.length) throw failures[0];
    }
    onDone();
  }

  const secretsHint = t(server ? "servers.keepSecrets" : "servers.secretsHint");
  return (
    <Form submit={t("save")} act={save} onCancel={onDone}>
      <div>
        <Segmented<typeof way>
          label={t("servers.way")}
          value={way}
          onChange={setWay}
          options={(["command", "url", "json"] as const)
            .slice(0, server ? 2 : 3)
            .map((value) => ({ value, label: t(`servers.ways.${value}`) }))}
        />
      </div>
      {way === "json" && <TextField {...field("json")} rows={9} placeholder={'{ "mcpServers": { … } }'} />}
      {!server && <TextField {...field("name")} hint={way === "json" ? t("servers.nameHint") : undefined} />}
      {way === "command" && (
        <>
          <TextField {...field("program")} placeholder="npx" />
          <TextField {...field("args")} rows={3} placeholder={"-y\n@modelcontextprotocol/server-memory"} />
          <TextField {...field("env")} rows={2} placeholder="TOKEN=…" hint={secretsHint} />
        </>
      )}
      {way === "url" && (
        <>
          <TextField {...field("url")} placeholder="https://" />
          <TextField {...field("headers")} rows={2} placeholder="Authorization: Bearer …" hint={secretsHint} />
        </>
      )}
    </Form>
  );
}
