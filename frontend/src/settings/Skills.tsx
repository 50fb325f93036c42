import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Form } from "../ui/Form";
import { Section, TextField, toggled } from "../ui/fields";
import { report } from "../ui/toasts";
import { changeSettings, useSettings, useSkills } from "./stored";

const include = (folder: string, on: boolean) =>
  changeSettings(({ skillFolders }) => ({ skillFolders: toggled(skillFolders, folder, on) }));

export function Skills() {
  const { t } = useTranslation();
  const found = useSkills();
  const folders = useSettings()?.skillFolders;
  const [typed, setTyped] = useState("");
  if (!found || !folders) return null;
  const path = (folder: string) => <code className="wrap-anywhere min-w-0 flex-1 text-xs">{folder}</code>;
  return (
    <>
      <Section title={t("skills.folders")} lead={t("skills.lead")}>
        <ul className="*:flex *:min-h-9 *:items-center *:gap-2">
          <li>
            {path(found.folder)}
            <CopyButton text={found.folder} />
          </li>
          {folders.map((folder) => (
            <li key={folder}>
              {path(folder)}
              <IconButton icon={X} label={t("skills.forget")} onClick={() => include(folder, false).catch(report)} />
            </li>
          ))}
          {found.suggested.map((folder) => (
            <li key={folder} className="text-muted">
              {path(folder)}
              <Button onClick={() => include(folder, true).catch(report)}>
                <Plus />
                {t("skills.useThese")}
              </Button>
            </li>
          ))}
        </ul>
        <Form
          submit={t("skills.addFolder")}
          disabled={!typed.trim()}
          act={() => include(typed.trim(), true).then(() => setTyped(""))}
        >
          <TextField label={t("skills.anotherFolder")} placeholder="~/skills" value={typed} onChange={setTyped} />
        </Form>
      </Section>
      <Section title={t("settings.skills")} lead={found.skills.length ? undefined : t("skills.none")}>
        {found.skills.map(({ name, description }) => (
          <div key={name}>
            {name}
            <p className="line-clamp-2 text-muted text-xs">{description}</p>
          </div>
        ))}
        {found.problems.map((problem) => (
          <p key={problem} className="wrap-anywhere text-warning text-xs">
            {problem}
          </p>
        ))}
      </Section>
    </>
  );
}
