import { useTranslation } from "react-i18next";
import { openDialog } from "../app/navigation";
import { useAdmin } from "../people/me";
import { useSkills } from "../settings/stored";
import { Button } from "../ui/Button";
import { Tick, toggled } from "../ui/fields";
import type { TabProps } from "./AgentEditor";

export function SkillsTab({ agent, change }: TabProps) {
  const { t } = useTranslation();
  const admin = useAdmin();
  const found = useSkills()?.skills;
  if (!found) return null;
  const gone = agent.skills.filter((wanted) => !found.some(({ name }) => name === wanted));
  const skills = [...found, ...gone.map((name) => ({ name, description: t("skills.gone") }))];
  return (
    <>
      <p className="text-muted">{t(skills.length ? "skills.forAgent" : admin ? "skills.none" : "people.noSkills")}</p>
      <div>
        {skills.map(({ name, description }) => (
          <Tick
            key={name}
            label={name}
            hint={description}
            checked={agent.skills.includes(name)}
            onChange={(on) => change({ skills: toggled(agent.skills, name, on) })}
          />
        ))}
      </div>
      {admin && (
        <Button className="self-start" onClick={() => openDialog({ name: "settings", tab: "skills" })}>
          {t("skills.folders")}
        </Button>
      )}
    </>
  );
}
