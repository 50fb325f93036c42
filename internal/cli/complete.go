package cli

import (
	"github.com/spf13/cobra"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/terminal"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const completedConversations = 30

func complete(cmd *cobra.Command, flag string, candidates cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, candidates))
}

func firstArgument(candidates cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return candidates(cmd, args, typed)
	}
}

// completions offers nothing when values could not be fetched, since a shell has nowhere to show why.
func completions[T any](values []T, describe func(T) (name, detail string)) (all []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, value := range values {
		name, detail := describe(value)
		all = append(all, cobra.CompletionWithDesc(terminal.Harmless(name), terminal.Line(detail)))
	}
	return all, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func (a *app) conversationIDs(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	recent, _ := a.newest(protocol.List{}, completedConversations)
	return completions(recent, func(c timeline.Conversation) (string, string) { return c.ID, c.Title })
}

func (a *app) agentNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	roster, _ := a.client.Agents.List()
	return completions(roster.Offers, func(o agent.Offer) (string, string) { return o.Agent.Name, o.Agent.Description })
}

func (a *app) serverNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	servers, _ := a.client.Servers.List()
	return completions(servers, func(s tool.Server) (string, string) { return s.Name, string(s.Transport) })
}

func (a *app) cardIDs(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	cards, _ := a.client.Approvals.List()
	return completions(cards, func(card protocol.Pending) (string, string) { return card.ID, card.Call.Tool })
}

func (a *app) modelRefs(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	models, _ := a.client.Providers.Models()
	return completions(models, func(m provider.Model) (string, string) { return m.Ref, m.Name })
}

func (a *app) providerNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	providers, _ := a.client.Providers.List()
	return completions(providers, func(p provider.Provider) (string, string) { return p.Name, p.URL })
}

func (a *app) workflowNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	list, _ := a.client.Workflows.List()
	return completions(list.Workflows, func(w agent.Workflow) (string, string) { return w.Name, w.Description })
}
