package directory

import (
	"context"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// file is an agent as it is passed around. It has no key, no MCP server's
// command, and no rule that allows a tool: trust does not travel.
type file struct {
	Name         string   `yaml:"name"`
	Description  string   `yaml:"description,omitempty"`
	AllowChat    bool     `yaml:"allow_chat"`
	Instructions string   `yaml:"instructions,omitempty"`
	ReplyStyle   string   `yaml:"reply_style,omitempty"`
	Models       []string `yaml:"models,omitempty"`
	DefaultModel string   `yaml:"default_model,omitempty"`
	Tools        []string `yaml:"tools,omitempty"`
	Servers      []string `yaml:"mcp_servers,omitempty"`
	Never        []string `yaml:"tools_switched_off,omitempty"`
	Skills       []string `yaml:"skills,omitempty"`
}

// Export returns an agent as YAML.
func (d *Directory) Export(ctx context.Context, owner, idOrName string) (string, error) {
	a, err := d.editable(ctx, owner, idOrName)
	if err != nil {
		return "", err
	}
	if a.Coding != nil {
		return "", fault.BadRequest("a coding agent is a program of this machine, and cannot be exported")
	}
	var never []string
	for name, rule := range a.Rules {
		if rule == agent.Never {
			never = append(never, name)
		}
	}
	slices.Sort(never)
	text, err := yaml.Marshal(file{a.Name, a.Description, a.AllowChat, a.Instructions, a.ReplyStyle, a.Models, a.DefaultModel, a.Tools, a.Servers, never, a.Skills})
	return "# A Parley agent\n" + string(text), err
}

// Import adds the agent in an exported file, as a private one under a free name.
func (d *Directory) Import(ctx context.Context, owner, text string) (protocol.Imported, error) {
	a, err := parse(text)
	if err != nil {
		return protocol.Imported{}, err
	}
	person := d.People.Get(owner)
	missing, err := d.missingServers(ctx, a, person.MayUseServer)
	if err != nil {
		return protocol.Imported{}, err
	}
	a.Tools = slices.DeleteFunc(a.Tools, func(name string) bool { return !person.MayUseTool(name) })
	a.Servers = slices.DeleteFunc(a.Servers, func(name string) bool { return slices.Contains(missing, name) })
	a, err = d.save(ctx, owner, a, true)
	return protocol.Imported{Agent: a, MissingServers: missing}, err
}

func parse(text string) (agent.Agent, error) {
	if len(text) > 2*timeline.MaxMessage {
		return agent.Agent{}, agent.Refuse("the file is larger than 2 MB")
	}
	f := file{AllowChat: true}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&f); err != nil {
		return agent.Agent{}, agent.Refuse("this is not an exported agent (" + strings.Join(strings.Fields(err.Error()), " ") + ")")
	}
	a := agent.Agent{
		Name: f.Name, Description: f.Description, AllowChat: f.AllowChat, Instructions: f.Instructions, ReplyStyle: f.ReplyStyle,
		Models: f.Models, DefaultModel: f.DefaultModel, Tools: f.Tools, Servers: f.Servers, Skills: f.Skills, Rules: map[string]agent.Rule{},
	}
	for _, name := range f.Never {
		a.Rules[name] = agent.Never
	}
	return a, nil
}
