package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/workflow"
)

func (a *app) workflow() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List your workflows", Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error { return a.listWorkflows() }}
	cmd := &cobra.Command{Use: "workflow", Short: "Add, run and remove workflows", Args: cobra.NoArgs, RunE: list.RunE}
	cmd.AddCommand(a.workflowAdd(), list, a.workflowSet(), a.workflowRun(), a.workflowCode(),
		named("remove NAME", "Delete a workflow; its runs stay", a.workflowNames, func(id protocol.ID) error { return a.client.Workflows.Delete(id) }),
		named("export NAME", "Print a workflow's file", a.workflowNames, func(id protocol.ID) error {
			source, err := a.client.Workflows.Source(id)
			if err != nil {
				return err
			}
			return sayFile(source)
		}))
	return cmd
}

func (a *app) workflowAdd() *cobra.Command {
	draft := protocol.WorkflowDraft{Replace: true}
	cmd := &cobra.Command{
		Use: "add FILE", Short: "Check a workflow's YAML file, and add it or replace the one of its name", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if draft.Source, err = readFile(args[0], workflow.MaxSource); err != nil {
				return err
			}
			w, err := a.client.Workflows.Save(draft)
			if err == nil && cmd.Flags().Changed("project") {
				w, err = a.client.Workflows.Change(protocol.WorkflowChange{ID: w.ID, Project: &draft.Project})
			}
			if err != nil {
				return err
			}
			return a.report(w, func() {
				if say("Saved %s.\n", w.Name); w.ToolName != "" {
					say("Its tool is %s.\n", w.ToolName)
				}
				if w.Answers != "" && w.Enabled {
					remark("It answers for its trigger's agent, until `parley workflow set NAME --enabled=false`.")
				}
			})
		},
	}
	cmd.Flags().StringVar(&draft.Project, "project", "", "put it in this `PROJECT`")
	return cmd
}

func (a *app) listWorkflows() error {
	list, err := a.client.Workflows.List()
	roster, rosterErr := a.client.Agents.List()
	if err = cmp.Or(err, rosterErr); err != nil {
		return err
	}
	return a.report(list.Workflows, func() {
		if len(list.Workflows) == 0 {
			remark("You have no workflows. Add one with `parley workflow add FILE`.")
			return
		}
		rows := [][]string{{"NAME", "STATE", "TOOL", "ANSWERS FOR", "AGENTS"}}
		for _, w := range list.Workflows {
			rows = append(rows, []string{w.Name, map[bool]string{true: "enabled", false: "off"}[w.Enabled], w.ToolName, roster.ToContinue(w.Answers).Agent.Name, permitted(w, roster)})
		}
		table(rows)
	})
}

func permitted(w agent.Workflow, roster agent.Roster) string {
	var names []string
	if w.AllAgents {
		names = []string{"all in its scope"}
	}
	for _, id := range w.Agents {
		if offer := roster.ToContinue(id); !offer.Deleted() {
			names = append(names, offer.Agent.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (a *app) workflowSet() *cobra.Command {
	var enabled, all bool
	var project string
	var agents []string
	cmd := &cobra.Command{
		Use: "set NAME", Short: "Switch a workflow on or off, or say which agents have it",
		Example: `  parley workflow set Translate --enabled=false
  parley workflow set Translate --agent Editor --agent Goose`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: firstArgument(a.workflowNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			change, given := protocol.WorkflowChange{ID: args[0]}, cmd.Flags().Changed
			if given("enabled") {
				change.Enabled = &enabled
			}
			if given("project") {
				change.Project = &project
			}
			if given("agent") || given("all-agents") {
				change.Agents, change.AllAgents = new(append([]string{}, agents...)), &all
			}
			w, err := a.client.Workflows.Change(change)
			if err != nil {
				return err
			}
			return a.report(w, func() {})
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&enabled, "enabled", true, "let it work")
	flags.StringVar(&project, "project", "", "move it to this `PROJECT`, or with \"\" make it private")
	flags.StringArrayVar(&agents, "agent", nil, "an `AGENT` of its new permission list (repeatable)")
	flags.BoolVar(&all, "all-agents", false, "put all the agents in its scope on its new permission list")
	cmd.MarkFlagsOneRequired("enabled", "project", "agent", "all-agents")
	complete(cmd, "agent", a.agentNames)
	return cmd
}

func (a *app) workflowRun() *cobra.Command {
	var approve string
	var place placing
	cmd := &cobra.Command{
		Use: "run NAME [INPUT=VALUE...]", Short: "Run a workflow in a new conversation, and print its reply",
		Example: `  parley workflow run Translate texts="Good morning" texts="Good night" language=French`,
		Args:    cobra.MinimumNArgs(1), ValidArgsFunction: firstArgument(a.workflowNames),
		RunE: func(_ *cobra.Command, args []string) error {
			var send protocol.Send
			if approve != "" && approve != approveAll && approve != approveNone {
				return usagef("--approve takes all or none")
			} else if err := place.apply(&send); err != nil {
				return err
			}
			trial := protocol.WorkflowTrial{ID: args[0], Inputs: map[string]string{}, Where: send.Where}
			for _, pair := range args[1:] {
				name, value, isPair := strings.Cut(pair, "=")
				if earlier, again := trial.Inputs[name]; again {
					value = earlier + "\n" + value
				}
				if trial.Inputs[name] = value; !isPair {
					return usagef("write %q as INPUT=VALUE", pair)
				}
			}
			sent, err := a.client.Workflows.Try(trial)
			if err != nil {
				return err
			}
			return a.await(sent, approve)
		},
	}
	cmd.Flags().StringVar(&place.dir, "dir", "", "give its file tools the folder at `PATH`")
	cmd.Flags().StringVar(&approve, "approve", "", "answer every approval: `all` or none")
	return cmd
}

func (a *app) workflowCode() *cobra.Command {
	var code protocol.WorkflowCode
	cmd := &cobra.Command{
		Use: "code CODE", Short: "Change the code that begins the names of your workflows' tools, or a project's", Args: cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			code.Code = args[0]
			return a.client.Workflows.SetCode(code)
		},
	}
	cmd.Flags().StringVar(&code.Project, "project", "", "the `PROJECT` whose code it is")
	return cmd
}
