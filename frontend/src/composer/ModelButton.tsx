import { ChevronDown } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { pickModel, useAnswerer } from "../agents/roster";
import { focusComposer } from "../app/navigation";
import { MakerIcon } from "../models/MakerIcon";
import { ModelPicker } from "../models/ModelPicker";
import { Button } from "../ui/Button";

export const useModelMenu = create(() => false);

export function ModelButton() {
  const { t } = useTranslation();
  const answerer = useAnswerer();
  const model = answerer?.model;
  const open = useModelMenu();
  const choice = (answerer?.models.length ?? 0) > 1;
  // Or a menu asked for when there was none would open later.
  useEffect(() => void (open && !choice && useModelMenu.setState(false)), [open, choice]);
  if (!answerer || !model || !choice) return null;
  return (
    <ModelPicker
      models={answerer.models}
      current={model.ref}
      open={open}
      onOpenChange={(next) => useModelMenu.setState(next)}
      onPick={(ref) => {
        pickModel(answerer, ref);
        focusComposer();
      }}
    >
      {(button) => (
        <Button
          data-model-button
          look="quiet"
          aria-label={t("models.current", { model: model.name })}
          className="h-7! min-w-0 shrink! px-2! font-normal!"
          {...button}
        >
          <MakerIcon maker={model.maker} />
          <span className="truncate">{model.name}</span>
          <ChevronDown className="size-3.5" />
        </Button>
      )}
    </ModelPicker>
  );
}
