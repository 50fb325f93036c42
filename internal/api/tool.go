package api

import (
	"context"
	"os"

	"parley/internal/protocol"
	"parley/internal/tool"
	"parley/internal/tool/skill"
)

// Tools are the built-in tools and the skills.
type Tools struct{ caller }

func (Tools) forMembers() []string { return []string{"BuiltIn", "Skills"} }

// BuiltIn returns the built-in tools that the caller can give an agent.
func (s Tools) BuiltIn(ctx context.Context) (all []protocol.BuiltIn, _ error) {
	kit := s.backend.Tools.BuiltIn
	for _, name := range tool.Choices {
		if !s.account().MayUseTool(name) || name == tool.Computer && !s.backend.Tools.Computer.Offered() {
			continue
		}
		t, _ := kit.Tool(name)
		_, missing := s.backend.Tools.Chosen(s.account(), name)
		ready := missing == ""
		all = append(all, protocol.BuiltIn{Spec: t.Spec, Ready: ready, Missing: missing, HasSecret: ready && kit.HasSecret(ctx, name), Harmless: tool.Harmless(name)})
	}
	return all, nil
}

// SetSecret keeps the key or password of a tool's service, for its present address.
func (s Tools) SetSecret(ctx context.Context, secret protocol.Secret) error {
	if err := s.backend.Tools.BuiltIn.SetSecret(ctx, secret.Tool, secret.Value); err != nil {
		return err
	}
	s.backend.Events.PublishToAll(protocol.Event{Type: protocol.SettingsChanged})
	return nil
}

// Test tries the service of the tool with that name, and sends no mail.
func (s Tools) Test(ctx context.Context, id protocol.ID) error {
	return s.backend.Tools.BuiltIn.Test(ctx, id.ID)
}

// Skills reads the skill folders, and tells a member nothing of where they are.
func (s Tools) Skills(context.Context) (protocol.Skills, error) {
	library := s.backend.Tools.Skills
	skills, problems := library.List()
	if s.admin() != nil {
		named := []tool.Skill{}
		for _, one := range skills {
			named = append(named, tool.Skill{Name: one.Name, Description: one.Description})
		}
		return protocol.Skills{Skills: named, Problems: []string{}, Suggested: []string{}}, nil
	}
	home, err := os.UserHomeDir()
	return protocol.Skills{
		Skills: skills, Folder: library.Own,
		Problems: append([]string{}, problems...), Suggested: append([]string{}, skill.Suggested(home, library.More())...),
	}, err
}
