import {
  Archive,
  BookOpen,
  CircleUser,
  Coins,
  DatabaseBackup,
  Globe,
  Info,
  MessageSquare,
  Plug,
  Server,
  SlidersHorizontal,
  TextQuote,
  Users,
  Wrench,
} from "lucide-react";
import { Tabs } from "radix-ui";
import { useTranslation } from "react-i18next";
import { useAppearance } from "../app/appearance";
import { openDialog, type SettingsTab } from "../app/navigation";
import { isAdmin, useMe } from "../people/me";
import { OwnKeys } from "../people/OwnKeys";
import { People } from "../people/People";
import { Account } from "../serving/Account";
import { Serving } from "../serving/Serving";
import { Dialog } from "../ui/Dialog";
import { Credits } from "../usage/Credits";
import { Archived } from "./Archived";
import { Backups } from "./Backups";
import { Prompts } from "./Prompts";
import { Providers } from "./Providers";
import { About, Chat, General } from "./pages";
import { Servers } from "./Servers";
import { Skills } from "./Skills";
import { ToolSettings } from "./ToolSettings";
import { offersTab } from "./tabs";

const pages = [
  { name: "general", Icon: SlidersHorizontal, Page: General },
  { name: "chat", Icon: MessageSquare, Page: Chat },
  { name: "providers", Icon: Plug, Page: Providers },
  { name: "tools", Icon: Wrench, Page: ToolSettings },
  { name: "servers", Icon: Server, Page: Servers },
  { name: "skills", Icon: BookOpen, Page: Skills },
  { name: "prompts", Icon: TextQuote, Page: Prompts },
  { name: "archived", Icon: Archive, Page: Archived },
  { name: "backups", Icon: DatabaseBackup, Page: Backups },
  { name: "serving", Icon: Globe, Page: Serving },
  { name: "account", Icon: CircleUser, Page: Account },
  { name: "people", Icon: Users, Page: People },
  { name: "credits", Icon: Coins, Page: Credits },
  { name: "about", Icon: Info, Page: About },
] as const;

export function Settings({ tab }: { tab: SettingsTab }) {
  const { t } = useTranslation();
  const me = useMe();
  const narrow = useAppearance((appearance) => appearance.narrow);
  const offered = pages.filter(({ name }) => offersTab(name, me));
  return (
    <Dialog title={t("settings.title")} className={`max-w-3xl ${narrow ? "h-full" : "h-[38rem]"}`}>
      <Tabs.Root
        value={offersTab(tab, me) ? tab : "general"}
        orientation={narrow ? "horizontal" : "vertical"}
        onValueChange={(next) => openDialog({ name: "settings", tab: next as SettingsTab })}
        className={`flex min-h-0 flex-1 border-t ${narrow ? "flex-col" : ""}`}
      >
        <Tabs.List
          className={`flex shrink-0 gap-px p-2 ${narrow ? "flex-wrap border-b" : "w-44 flex-col overflow-y-auto border-r"}`}
        >
          {offered.map(({ name, Icon }) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="flex h-8 shrink-0 items-center gap-2 rounded-md px-3 hover:bg-hover aria-selected:bg-selected"
            >
              {!narrow && <Icon className="text-muted" />}
              {t(`settings.${name}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {offered.map(({ name, Page }) => (
          <Tabs.Content key={name} value={name} className="min-w-0 flex-1 overflow-y-auto px-5 pt-1 pb-5">
            {name === "providers" && !isAdmin(me) ? <OwnKeys /> : <Page />}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}
