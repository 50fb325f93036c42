import { openDialog } from "../app/navigation";

/** Opens the import dialog. With a project's id, only its conversations start ticked. */
export function openImport(project?: string): void {
  openDialog({ name: "import", project });
}
