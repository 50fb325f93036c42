import type { Conversation } from "../api/api.gen";

/** A delegated conversation, and for each level down to it whether more follow there. */
export interface Branch {
  row: Conversation;
  rails: boolean[];
}

/** All that is below a conversation, each after its parent. */
export function branchesOf(id: string, all: Conversation[], rails: boolean[] = []): Branch[] {
  return all
    .filter(({ parent }) => parent === id)
    .flatMap((row, at, siblings) => {
      const own = [...rails, at < siblings.length - 1];
      return [{ row, rails: own }, ...branchesOf(row.id, all, own)];
    });
}

export function Rails({ rails }: { rails: boolean[] }) {
  return (
    rails.length > 0 && (
      <span aria-hidden data-rails className="-mb-px flex shrink-0 self-stretch pl-1">
        {rails.map((goesOn, level) => (
          <span
            key={level}
            className={`relative w-3 border-line-strong border-l ${goesOn ? "" : "border-transparent"}`}
          >
            {level === rails.length - 1 && (
              <span className="absolute top-0 -left-px h-1/2 w-2.5 rounded-bl border-line-strong border-b border-l" />
            )}
          </span>
        ))}
      </span>
    )
  );
}
