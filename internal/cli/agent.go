package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

func (a *app) agent() *cobra.Command {
	list := a.agentList()
	cmd := &cobra.Command{Use: "agent", Short: "Add, list, remove, export and import agents", Args: cobra.NoArgs, RunE: list.RunE}
	cmd.AddCommand(a.agentAdd(), list, a.agentImport(), a.agentInstall(), a.agentProfile(), a.agentShare(),
		named("remove NAME", "Delete an agent; its conversations stay", a.agentNames, func(id protocol.ID) error { return a.client.Agents.Delete(id) }),
		named("export NAME", "Print an agent as YAML, with no secret", a.agentNames, func(id protocol.ID) error {
			text, err := a.client.Agents.Export(id)
			if err != nil {
				return err
			}
			return sayFile(text)
		}))
	return cmd
}

func (a *app) agentAdd() *cobra.Command {
	added := agent.Agent{AllowChat: true, Rules: map[string]agent.Rule{}}
	var project string
	var allowed, env []string
	var acp bool
	cmd := &cobra.Command{
		Use:   "add NAME [--acp -- COMMAND...]",
		Short: "Define an agent",
		Example: `  parley agent add Librarian --instructions "Keep notes on what I read." --tool read_page --mcp memory
  parley agent add Goose --acp -- goose acp`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			added.Name = args[0]
			variables, err := pairs("--env", env)
			if err != nil || acp != (len(args) > 1) || !acp && len(env) > 0 || acp && added.DefaultModel != "" {
				return cmp.Or(err, usagef("a coding agent needs --acp and a command after --, and has its own models; --env is only for one"))
			} else if acp {
				added.Coding = &agent.Coding{Command: resolved(args[1:])}
			}
			for _, name := range allowed {
				if !slices.Contains(tool.Choices, name) && !strings.Contains(name, "__") {
					return usagef("--allow takes a built-in tool, or SERVER__TOOL; %q is neither", name)
				}
				added.Rules[name] = agent.Allow
			}
			if err := a.checkSkills(added.Skills); err != nil {
				return err
			}
			if added.Project, err = a.projectID(project); err != nil {
				return err
			}
			if added, err = a.client.Agents.Save(added); err != nil {
				return err
			}
			if len(variables) > 0 {
				if err := a.client.Coding.SetProfile(protocol.ProfileChange{Agent: added.ID, Env: variables}); err != nil {
					return errors.Join(err, a.client.Agents.Delete(protocol.ID{ID: added.ID}))
				}
			}
			return a.report(added, func() { say("Added %s.\n", added.Name) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&added.Description, "description", "", "one line for its card")
	flags.StringVar(&added.Instructions, "instructions", "", "what it is told before each conversation")
	flags.StringVar(&added.DefaultModel, "model", "", "its default model, as `PROVIDER/MODEL`")
	flags.StringVar(&project, "project", "", "the project to put it in")
	flags.StringArrayVar(&added.Tools, "tool", nil, "a built-in tool (repeatable): "+strings.Join(tool.Choices, ", "))
	flags.StringArrayVar(&added.Servers, "mcp", nil, "an MCP server (repeatable)")
	flags.StringArrayVar(&added.Skills, "skill", nil, "a skill (repeatable)")
	flags.StringArrayVar(&added.Delegates, "delegate", nil, "an `AGENT` that it may hand work to (repeatable)")
	flags.StringArrayVar(&allowed, "allow", nil, "let this `TOOL` run unasked (repeatable)")
	flags.BoolVar(&acp, "acp", false, "make it a coding agent, run by the command after --")
	flags.StringArrayVar(&env, "env", nil, "a variable for that command, as `KEY=VALUE` (repeatable)")
	complete(cmd, "model", a.modelRefs)
	complete(cmd, "delegate", a.agentNames)
	complete(cmd, "mcp", a.serverNames)
	complete(cmd, "tool", cobra.FixedCompletions(tool.Choices, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) checkSkills(names []string) error {
	for _, name := range names {
		found, err := a.client.Tools.Skills()
		if !slices.ContainsFunc(found.Skills, func(skill tool.Skill) bool { return skill.Name == name }) {
			return cmp.Or(err, usagef("there is no skill %q; add its folder in Settings → Skills", name))
		}
	}
	return nil
}

func (a *app) projectID(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	roster, err := a.client.Agents.List()
	roster.Person.ID = access.House
	project, missing := roster.FindProject(name)
	if err == nil && missing != nil {
		err = usagef("there is no project %q; make it on the window's Agents page", name)
	}
	return project.ID, err
}

func (a *app) agentList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the agents, in the picker's order",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			roster, err := a.client.Agents.List()
			if err != nil {
				return err
			}
			agents := make([]agent.Agent, len(roster.Offers))
			for i, offer := range roster.Offers {
				agents[i] = offer.Agent
			}
			return a.report(agents, func() {
				for _, offer := range roster.Offers {
					say("%s [%s]  %s\n", offer.Agent.Name, cmp.Or(offer.Project.Name, string(offer.Tag)), offer.Agent.Description)
				}
			})
		},
	}
}

func (a *app) agentImport() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Add an exported agent",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			text, err := readFile(args[0], 2*timeline.MaxMessage)
			if err != nil {
				return err
			}
			imported, err := a.client.Agents.Import(protocol.Text{Text: text})
			if err != nil {
				return err
			}
			return a.report(imported, func() {
				say("Added %s.\n", imported.Agent.Name)
				if len(imported.MissingServers) > 0 {
					remark("It came without these MCP servers, which are not set up here: %s.", strings.Join(imported.MissingServers, ", "))
				}
			})
		},
	}
}
