import { useTranslation } from "react-i18next";
import { useMe } from "../people/me";
import { Section } from "../ui/fields";
import { Balances } from "./Balances";
import { History } from "./History";
import { Prices } from "./Prices";

export function Credits() {
  const { t } = useTranslation();
  const account = useMe((me) => me?.account);
  if (!account) return null;
  return (
    <>
      <Section title={t(account.admin ? "credits.balances" : "credits.balance")} lead={t("credits.worth")}>
        {account.admin ? <Balances /> : <History account={account.id} own />}
      </Section>
      <Prices editable={account.admin} />
    </>
  );
}
