import { useTranslation } from "react-i18next";
import { openDialog, useNavigation } from "../app/navigation";
import { Button } from "./Button";

/** The way from a damaged database to its backups, unless they already show. */
export function BackupsOffer() {
  const { t } = useTranslation();
  if (useNavigation(({ dialog }) => dialog?.name === "settings" && dialog.tab === "backups")) return null;
  return <Button onClick={() => openDialog({ name: "settings", tab: "backups" })}>{t("backups.see")}</Button>;
}
