import { Viewer } from "../attachments/Viewer";
import { Settings } from "../settings/Settings";
import { DeleteDialog, RenameDialog } from "../sidebar/ConversationDialogs";
import { useNavigation } from "./navigation";
import { ShortcutSheet } from "./ShortcutSheet";

export function Dialogs() {
  const dialog = useNavigation((navigation) => navigation.dialog);
  switch (dialog?.name) {
    case "settings":
      return <Settings tab={dialog.tab} />;
    case "attachment":
      return <Viewer {...dialog} />;
    case "shortcuts":
      return <ShortcutSheet />;
    case "rename":
      return <RenameDialog conversation={dialog.conversation} />;
    case "delete":
      return <DeleteDialog conversation={dialog.conversation} />;
  }
}
