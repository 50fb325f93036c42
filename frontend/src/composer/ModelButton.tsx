import { ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { focusComposer } from "../app/navigation";
import { rememberModel, useAgent, useModel } from "../models/agents";
import { MakerIcon } from "../models/MakerIcon";
import { ModelPicker } from "../models/ModelPicker";
import { Button } from "../ui/Button";

export const useModelMenu = create(() => false);

export function ModelButton() {
  const { t } = useTranslation();
  const agent = useAgent();
  const model = useModel();
  const open = useModelMenu();
  if (!agent || !model || agent.models.length < 2) return null;
  return (
    <ModelPicker
      models={agent.models}
      current={model.ref}
      open={open}
      onOpenChange={(next) => useModelMenu.setState(next)}
      onPick={(ref) => {
        rememberModel(agent, ref);
        focusComposer();
      }}
    >
      {(button) => (
        <Button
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
