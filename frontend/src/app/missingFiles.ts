import { api } from "../api/api";

/** The names of files that a conversation, or with no id any, names and the disk lacks. It is empty if there are none. */
export async function missingFiles(id = ""): Promise<string> {
  const { count, names } = await api.Backups.Missing({ id });
  return [...names, ...(count > names.length ? [`+${count - names.length}`] : [])].join(", ");
}
