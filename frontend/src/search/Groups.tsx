import { ChevronsDown, SlidersHorizontal, Zap } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import type { Hit } from "../api/api.gen";
import { openConversation, openDialog } from "../app/navigation";
import { Keys } from "../ui/Keys";
import { Group, HitRow, Marked, Row } from "./rows";
import { pointOut } from "./settings";
import { seek } from "./sought";
import type { Results } from "./useResults";

/** So many hits leave the other groups in sight. */
const besideOthers = 4;

function openHit({ conversation, item, place }: Hit, text: string | undefined): void {
  openDialog(undefined);
  openConversation(conversation);
  if (item) seek({ conversation, text, target: { item, place, nth: 0 } });
}

/** The value of the first row that can be chosen. */
export function firstOf({ hits, settings, actions }: Results): string {
  if (hits.length || settings.length) return hits.length ? "hit 0" : "setting 0";
  return `action ${actions.findIndex(({ able }) => able?.() ?? true)}`;
}

interface Props {
  results: Results;
  unfolded?: boolean;
  choose(run: () => void): void;
  /** Gets the value of the last hit that shows. */
  onMore(last: string): void;
}

/** Rows are known by their place, so that a key changes only their text. */
export const Groups = memo(function Groups({ results, unfolded, choose, onMore }: Props) {
  const { t } = useTranslation();
  const { settings, actions } = results;
  const typed = results.query?.text.trim();
  const hits = (settings.length || actions.length) && !unfolded ? results.hits.slice(0, besideOthers) : results.hits;
  return (
    <>
      {hits.length > 0 && (
        <Group title={t(typed ? "search.conversations" : "search.recent")}>
          {hits.map((hit, i) => (
            <HitRow key={i} value={`hit ${i}`} hit={hit} onSelect={() => choose(() => openHit(hit, typed))} />
          ))}
          {(results.next || hits.length < results.hits.length) && (
            <Row value="more" icon={ChevronsDown} onSelect={() => onMore(`hit ${hits.length - 1}`)}>
              <span className="text-muted">{t("search.more")}</span>
            </Row>
          )}
        </Group>
      )}
      {settings.length > 0 && (
        <Group title={t("settings.title")}>
          {settings.map(({ tab, label, page, marks }, i) => (
            <Row
              key={i}
              value={`setting ${i}`}
              icon={SlidersHorizontal}
              aside={page}
              onSelect={() =>
                choose(() => {
                  openDialog({ name: "settings", tab });
                  if (page) pointOut(label);
                })
              }
            >
              <Marked text={label} marks={marks} />
            </Row>
          ))}
        </Group>
      )}
      {actions.length > 0 && (
        <Group title={t("search.actions")}>
          {actions.map(({ label, marks, keys, able, run, overDialogs }, i) => (
            <Row
              key={i}
              value={`action ${i}`}
              icon={Zap}
              disabled={able && !able()}
              aside={keys && <Keys keys={keys} />}
              onSelect={() =>
                choose(() => {
                  if (!overDialogs) openDialog(undefined);
                  run();
                })
              }
            >
              <Marked text={label} marks={marks} />
            </Row>
          ))}
        </Group>
      )}
    </>
  );
});
