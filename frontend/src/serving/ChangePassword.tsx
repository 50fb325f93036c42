import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/api";
import { Row } from "../settings/Row";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { showToast } from "../ui/toasts";

export function ChangePassword({ name }: { name: string }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <Row label={t("account.password")} hint={t("account.passwordHint")}>
      {open ? (
        <div className="w-full">
          <PasswordForm name={name} onClose={() => setOpen(false)} />
        </div>
      ) : (
        <Button onClick={() => setOpen(true)}>{t("account.change")}</Button>
      )}
    </Row>
  );
}

function PasswordForm({ name, onClose }: { name: string; onClose(): void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState({ current: "", next: "", again: "" });
  const { current, next, again } = typed;
  async function change() {
    await api.SignIns.ChangePassword({ current, next });
    showToast({ text: t("account.changed") });
    onClose();
  }
  const field = (which: keyof typeof typed, hint?: string) => (
    <Field label={t(`account.fields.${which}`)} hint={hint}>
      <input
        type="password"
        // biome-ignore lint/a11y/noAutofocus: it replaces the button that had the focus
        autoFocus={which === "current"}
        autoComplete={which === "current" ? "current-password" : "new-password"}
        className="field"
        value={typed[which]}
        onChange={(event) => setTyped({ ...typed, [which]: event.target.value })}
      />
    </Field>
  );
  const differs = again !== next && (again.length >= next.length || !next.startsWith(again));
  return (
    <Form submit={t("account.save")} disabled={!current || !next || again !== next} act={change} onCancel={onClose}>
      {/* For password managers. */}
      <input hidden readOnly autoComplete="username" value={name} />
      {field("current")}
      {field("next", t("account.rule"))}
      {field("again", differs ? t("account.differs") : undefined)}
    </Form>
  );
}
