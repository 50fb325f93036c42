import { useTranslation } from "react-i18next";
import type { Project } from "../api/api.gen";
import { Field } from "../ui/fields";
import { Select } from "../ui/Select";

interface Props {
  projects: Project[];
  /** A project's id, or empty for what is private. */
  value: string;
  onChange: (project: string) => void;
}

export function ProjectField({ projects, value, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <Field label={t("agents.project")}>
      <Select value={value} onChange={(event) => onChange(event.target.value)}>
        <option value="">{t("agents.private")}</option>
        {projects.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
